import { isUtf8 } from "node:buffer";
import { dirname } from "node:path";
import { counted } from "../../model/text.ts";
import type { ToolOutput } from "../../model/tool-result.ts";
import type { ToolContext, Workspace } from "../tool.ts";
import type { GrepInput } from "./grep-options.ts";
import { fileFilter, matchOptions, typeOptions, walkOptions } from "./grep-options.ts";
import { displayPath, requireRegularFile, resolvePath, statIfPresent } from "./paths.ts";
import { type Hit, Ripgrep } from "./ripgrep.ts";
import type { TextCodec } from "./text-codec.ts";
import { readHead, textCodecOf } from "./text-file.ts";
import { listing, PAGE_CHARACTERS, shortened } from "./wording.ts";

const DEFAULT_LIMIT = 250;
const FILES_PER_RUN = 200;

interface Search {
  ripgrep: Ripgrep;
  input: GrepInput;
  target: string;
  walk: string[];
  includes(path: string): boolean;
}

export async function grep(workspace: Workspace, input: GrepInput, context: ToolContext): Promise<ToolOutput> {
  const target = await resolvePath(workspace, input.path ?? ".");
  const stats = await statIfPresent(target);
  if (!stats) throw new Error(`${displayPath(workspace, target)} does not exist.`);
  const isFolder = stats.isDirectory();
  if (!isFolder) requireRegularFile(stats, displayPath(workspace, target));
  const { cwd, walk } = isFolder
    ? await walkOptions(workspace.root, target)
    : { cwd: dirname(target), walk: ["--text"] };
  if (isFolder) walk.push(...typeOptions(input));
  const ripgrep = new Ripgrep(cwd, context.signal);
  const includes = isFolder ? folderFilter(input, [target, workspace.root], context) : (): boolean => true;

  const { offset = 0, head_limit = DEFAULT_LIMIT } = input;
  const lines: string[] = [];
  const notes: string[] = [];
  const describe = describer(workspace, input);
  let [index, room] = [0, PAGE_CHARACTERS];
  for await (const hit of hitsOf({ ripgrep, input, target, walk, includes })) {
    if (index++ < offset) continue;
    const line = await describe(hit);
    room -= line.length + 1;
    if (room < 0 || lines.length === (head_limit || Infinity)) {
      notes.push(`More results follow. Continue with offset=${offset + lines.length}, or narrow the search.`);
      break;
    }
    lines.push(line);
  }
  const summary = counted(lines.length, input.output_mode === "content" ? "line" : "file") + (notes[0] ? ", cut" : "");
  if (isFolder) notes.push("Git-ignored paths, links and binary files were skipped. Give one as path to search it.");
  // Said whether or not such a file matched, since that would tell what it holds.
  if (isFolder && context.isWithheld) notes.push("So were any secrets and files that permission rules withhold.");
  if (ripgrep.metUnreadable) notes.push("Some files or folders could not be read.");
  if (lines.length === 0) lines.push(index > 0 ? `There are only ${counted(index, "result")}.` : "No matches.");
  return listing(lines, notes, summary);
}

/** A file's hits arrive together, so it is judged once for all of them. */
function folderFilter(input: GrepInput, folders: string[], { isWithheld }: ToolContext): (path: string) => boolean {
  const isWanted = fileFilter(input.glob ?? "", folders);
  let last = { path: "", isIncluded: false };
  return (path) => {
    if (path !== last.path) last = { path, isIncluded: isWanted(path) && !isWithheld?.(path) };
    return last.isIncluded;
  };
}

/** ripgrep takes bytes for UTF-8, so files in other encodings get runs of their own when the pattern needs it. */
async function* hitsOf(search: Search): AsyncGenerator<Hit> {
  const { ripgrep, input, target, walk, includes } = search;
  const options = matchOptions(input);
  const legacy = /\P{ASCII}|\\[pux]/iu.test(input.pattern) ? await legacyFiles(search) : new Map<string, string>();
  for await (const hit of ripgrep.run([...walk, ...options, "--sort=path"], input.pattern, [target])) {
    if (includes(hit.path) && !legacy.has(hit.path)) yield hit;
  }
  for (const [encoding, paths] of Map.groupBy([...legacy.keys()].sort(), (path) => legacy.get(path))) {
    for (let at = 0; at < paths.length; at += FILES_PER_RUN) {
      const batch = paths.slice(at, at + FILES_PER_RUN);
      yield* ripgrep.run([...options, "--threads=1", `--encoding=${encoding}`], input.pattern, batch);
    }
  }
}

/** The encoding of each text file that is not UTF-8. */
async function legacyFiles({ ripgrep, target, walk, includes }: Search): Promise<Map<string, string>> {
  const encodings = new Map<string, string>();
  // A dot matches only valid UTF-8, so this finds the lines that hold anything else.
  const invalid = ripgrep.run([...walk, "--no-mmap", "--count", "--max-count=1", "--invert-match"], "^.*$", [target]);
  for await (const { path } of invalid) {
    const codec = includes(path) ? await codecOf(path) : undefined;
    if (codec && codec.name !== "utf-8") encodings.set(path, codec.name);
  }
  return encodings;
}

async function codecOf(path: string): Promise<TextCodec | undefined> {
  // The file may be gone by now, or have a name that is not UTF-8.
  const head = await readHead(path).catch(() => undefined);
  return head && textCodecOf(head);
}

function describer(workspace: Workspace, input: GrepInput): (hit: Hit) => Promise<string> {
  const codecs = new Map<string, TextCodec | undefined>();
  return async ({ path, rest }) => {
    const shownPath = displayPath(workspace, path);
    if (input.output_mode === "count") return `${shownPath}:${rest.toString().trim()}`;
    if (input.output_mode !== "content") return shownPath;
    if (!isUtf8(rest) && !codecs.has(path)) codecs.set(path, await codecOf(path));
    const line = (!isUtf8(rest) && codecs.get(path)?.decode(rest)) || rest.toString();
    const [, number, mark, text = ""] = /^(\d+)([:-])(.*?)\r?$/s.exec(line) ?? [];
    return `${shownPath}${mark}${input["-n"] === false ? "" : `${number}${mark}`}${shortened(text, 2000)}`;
  };
}
