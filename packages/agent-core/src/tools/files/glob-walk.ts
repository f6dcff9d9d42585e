import type { Dirent } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { callbackify } from "node:util";
import fastGlob from "fast-glob";
import { counted } from "../../model/text.ts";
import type { ToolOutput } from "../../model/tool-result.ts";
import { isInside } from "../inside.ts";
import type { Workspace } from "../tool.ts";
import { IgnoreRules } from "./gitignore.ts";
import type { Search } from "./glob-plan.ts";
import { displayPath } from "./paths.ts";
import { listing } from "./wording.ts";

const MAX_FILES = 100;
const STATS_AT_ONCE = 256;

/** What a walk left out. */
interface Skipped {
  ignored: number;
  unreadable: number;
}

export async function findFiles(workspace: Workspace, searches: Search[], signal: AbortSignal): Promise<ToolOutput> {
  const skipped: Skipped = { ignored: 0, unreadable: 0 };
  const modified = new Map<string, number>();
  let folders = 0;
  for (const { base, patterns } of searches) {
    const list = folderLister(base, await IgnoreRules.load(workspace.root, base), skipped, signal);
    const names = await fastGlob(patterns, {
      cwd: base,
      dot: true,
      onlyFiles: false,
      braceExpansion: false,
      followSymbolicLinks: false,
      suppressErrors: true,
      fs: { readdir: callbackify(list) as unknown as fastGlob.FileSystemAdapter["readdir"] },
    });
    const note = async (name: string): Promise<void> => {
      const path = join(base, name);
      const stats = await lstat(path).catch(() => undefined);
      if (stats && !stats.isDirectory()) modified.set(path, stats.mtimeMs);
      else if (stats) folders++;
    };
    while (names.length > 0 && !signal.aborted) await Promise.all(names.splice(-STATS_AT_ONCE).map(note));
  }
  signal.throwIfAborted();

  if (modified.size === 0 && searches.some((search) => search.isBareName)) {
    const anyDepth = searches.map(({ base, patterns }) => ({ base, patterns: patterns.map((name) => `**/${name}`) }));
    return findFiles(workspace, anyDepth, signal);
  }

  const newest = [...modified].sort(([a, timeA], [b, timeB]) => timeB - timeA || (a < b ? -1 : 1)).slice(0, MAX_FILES);
  const lines = newest.map(([path]) => displayPath(workspace, path));
  const notes: string[] = [];
  if (modified.size > MAX_FILES) notes.push(`The newest ${MAX_FILES} of ${modified.size} files. Narrow the pattern.`);
  if (modified.size === 0 && folders) notes.push(`It matches ${counted(folders, "folder")}. Add /** for the files.`);
  if (skipped.ignored) notes.push(`Skipped ${counted(skipped.ignored, "git-ignored path")}. Name one to look in it.`);
  if (skipped.unreadable) notes.push(`Could not read ${counted(skipped.unreadable, "folder")}.`);
  return listing(lines.length > 0 ? lines : ["No files found."], notes, counted(modified.size, "file"));
}

/** Lists folders for fast-glob without their ignored entries, so that it never walks into those. */
function folderLister(
  base: string,
  baseRules: IgnoreRules | undefined,
  skipped: Skipped,
  signal: AbortSignal,
): (folder: string, options: unknown) => Promise<Dirent[]> {
  const cache = new Map([[base, Promise.resolve(baseRules)]]);
  const rulesIn = (folder: string): Promise<IgnoreRules | undefined> => {
    const rules = cache.get(folder) ?? rulesIn(dirname(folder)).then((outer) => outer?.enter(basename(folder)));
    cache.set(folder, rules);
    return rules;
  };
  return async (path, _options) => {
    const folder = resolve(path);
    if (signal.aborted || !isInside(base, folder)) return [];
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException): Dirent[] => {
      if (error.code !== "ENOENT" && error.code !== "ENOTDIR") skipped.unreadable++;
      return [];
    });
    const rules = (await rulesIn(folder))?.copy();
    const visible = entries.filter((entry) => entry.name !== ".git");
    const kept = visible.filter((entry) => !rules?.ignores(entry.name, entry.isDirectory()));
    skipped.ignored += visible.length - kept.length;
    return kept;
  };
}
