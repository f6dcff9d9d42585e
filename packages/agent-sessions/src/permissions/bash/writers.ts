import { platform } from "node:os";
import { basename, join } from "node:path";
import type { Read } from "../file-judge.ts";
import { kindAt } from "../paths.ts";
import { hasAbbreviated, type Parsed, parseFlags } from "./flags.ts";
import { expandGlob, filesOf, isComputed } from "./locate.ts";
import { readSed } from "./sed.ts";
import type { Arg, Effects, Invocation, ShellPlace } from "./types.ts";
import { literal } from "./words.ts";

/** The commands that `acceptEdits` accepts, with the flags that it accepts. */
const EDITORS = new Map([
  ["mkdir", "-pv --parents"],
  ["touch", "-acm"],
  ["rm", "-fdrRv --force --recursive"],
  ["rmdir", "-v"],
  ["mv", "-fnv --force"],
  ["cp", "-fnpvrRa --force --recursive"],
  ["tee", "-a --append"],
  ["sed", "-nErsz -i? -e= --in-place --expression="],
]);

/** Other programs that change each file they are given. */
const CHANGERS = new Set(["chmod", "chown", "chgrp", "truncate", "shred", "unlink", "patch"]);
const COPIERS = new Set(["cp", "mv", "ln", "install", "rsync"]);

/** Programs that write the file or folder named by a flag. */
const OUTPUT_FLAGS = new Map([
  ["sort", ["-o", "--output"]],
  ["tree", ["-o"]],
  ["curl", ["-o", "--output", "--output-dir"]],
  ["wget", ["-O", "-P", "--output-document", "--directory-prefix"]],
  ["tar", ["-C", "--directory"]],
  ["unzip", ["-d"]],
  ["git", ["--output"]],
]);

/** What a command that is known to change its operands does. Undefined for any other. */
export function writerEffects(invocation: Invocation): Effects | undefined {
  const { name, args, directory, isPlain } = invocation;
  const flags = EDITORS.get(name);
  if (flags === undefined && !CHANGERS.has(name) && !COPIERS.has(name)) return undefined;
  const parsed = parseFlags(name === "sed" ? withSuffixAttached(args) : args, flags ?? "");
  if (name === "sed" && !hasAbbreviated(parsed, "-i", "-I", "--in-place")) return undefined;

  const sed = name === "sed" ? readSed(parsed) : undefined;
  // A backup's suffix can hold a folder.
  const isSimple =
    !sed || (sed.isSimple && parsed.values("-i", "--in-place").every((end) => /^\.(bak|orig)$/.test(end)));
  const operands = sed?.files ?? parsed.operands;
  const paths = filesOf(operands, directory);
  const kind = flags !== undefined && isPlain && parsed.isListed && isSimple ? "edit" : "other";
  const unseen = operands.some(isComputed) && ({ unseen: "edit", needsExactRule: true } as const);
  if (COPIERS.has(name)) return { kind, ...copyEffects(invocation), ...unseen };
  const isTree = hasAbbreviated(parsed, "-r", "-R", "--recursive");
  const reads = sed && paths.map((path): Read => ({ path, depth: "file" }));
  return { kind, reads, writes: paths.map((path) => ({ path, isTree })), ...unseen };
}

/** A Mac's sed takes the word after `-i` for the backup's suffix. `-i ''` is written with that sed in mind. */
function withSuffixAttached(args: Arg[]): Arg[] {
  const at = args.findIndex(({ value }) => /^-[nErsz]*i$/.test(value));
  const [flag, suffix] = at < 0 ? [] : args.slice(at);
  if (!flag || !suffix || (suffix.value !== "" && platform() !== "darwin")) return args;
  // The word also stays in place, since the sed on a Mac's PATH may be GNU's.
  return [...args.slice(0, at), literal(flag.value + suffix.value), ...args.slice(at + (suffix.value ? 1 : 2))];
}

function copyEffects({ name, args, directory }: Invocation): Pick<Effects, "reads" | "writes"> {
  const parsed = parseFlags(args, name === "rsync" ? "" : "-t= --target-directory=");
  const given = parsed.values("-t", "--target-directory").map(literal);
  const sources = given.length > 0 || parsed.operands.length < 2 ? parsed.operands : parsed.operands.slice(0, -1);
  const last = parsed.operands.length < 2 ? [literal(".")] : parsed.operands.slice(-1);
  const [target] = filesOf(given.length > 0 ? given : last, directory);
  const paths = filesOf(sources, directory);
  const isFolder =
    target !== undefined && (kindAt(target) === "folder" || sources.length > 1 || last[0]?.value.endsWith("/"));
  const landings = isFolder ? sources.flatMap((source) => namesCopied(source, parsed, directory)) : [""];
  const written = target === undefined ? [] : landings.map((landing) => join(target, landing));
  const followsLinks = hasAbbreviated(parsed, "-L", "--dereference", "--copy-links");
  return {
    // A copy, a new name or a link would take a file out from under the rules for it.
    reads: paths.map((path) => ({ path, depth: "tree", followsLinks })),
    writes: [...written, ...(name === "mv" ? paths : [])].map((path) => ({ path, isTree: true })),
  };
}

/** A source such as `a/.` pours its contents into the target. So does `a/`, with some programs. */
function namesCopied(source: Arg, parsed: Parsed, directory: string): string[] {
  const [path] = filesOf([source], directory);
  if (path === undefined) return [];
  const pours = /(^|\/)\.{0,2}$/.test(source.value) || hasAbbreviated(parsed, "-T", "--no-target-directory");
  const contents = pours ? ["*", ".*"].flatMap((glob) => expandGlob(glob, path) ?? []) : [];
  return [basename(path), ...contents.filter((entry) => entry !== "..")];
}

/** The files that some programs write besides doing their main work. */
export function outputsOf({ name, args, directory }: Invocation, { userHome }: ShellPlace): string[] {
  const flags = OUTPUT_FLAGS.get(name);
  let outputs: Arg[] = [];
  if (flags) {
    const parsed = parseFlags(args, flags.map((flag) => `${flag}=`).join(" "));
    outputs = parsed.values(...flags).map(literal);
  } else if (name === "uniq") outputs = parseFlags(args, "-fsw=").operands.slice(1);
  else if (name === "dd") {
    const targets = args.filter(({ value }) => value.startsWith("of="));
    outputs = targets.map(({ value }) => literal(value.slice("of=".length).replace(/^~(?=\/)/, () => userHome)));
  } else if (name === "perl") {
    const parsed = parseFlags(args, "-i? -eE=");
    if (parsed.has("-i")) outputs = parsed.operands;
  }
  return filesOf(outputs, directory);
}
