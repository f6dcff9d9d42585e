import { join } from "node:path";
import { isInside } from "@haru/agent-core";
import type { Read } from "../file-judge.ts";
import { kindAt, realOrSame } from "../paths.ts";
import { type Parsed, parseFlags } from "./flags.ts";
import { GIT_READERS, type GitReader } from "./git-list.ts";
import { COMPUTED, filesOf, isComputed, locate } from "./locate.ts";
import { NO_FETCHING, Repository } from "./repository.ts";
import type { Arg, Effects, Insertion, Invocation, ShellPlace } from "./types.ts";

export interface GitCall {
  subcommand: string;
  word: Arg | undefined;
  args: Arg[];
  directory: string;
  /** No option before the subcommand changes git's settings or its repository. */
  isUsual: boolean;
}

const SHOWS_CONTENTS =
  /^(diff(-\w+|tool)?|log|show|blame|annotate|grep|cat-file|archive|format-patch|whatchanged|range-diff|fast-export)$/;
const PATCH_FLAGS = ["-p", "-u", "-U", "-S", "-G", "--patch", "--unified", "--check", "--word-diff", "--color-words"];
const SUMMARY_FLAGS = ["-s", "--no-patch", "--stat", "--numstat", "--shortstat", "--name-only", "--name-status"];
/** Flags that would spoil a plain list of the names on both sides of each change. */
const DISPLAY_FLAG = /^--?(s|M|no-patch|name-status|check|quiet|exit-code|oneline|format|pretty|graph|find-renames)$/;
const OBJECT_PATH = /^(?::\d)?(?:\{[^}]*\}|[^:{])*:(?![(!^/])(.*)$/s;

export function readGit({ args, directory }: Invocation): GitCall {
  const parsed = parseFlags(args, "-Cc= --git-dir= --work-tree= --namespace= --config-env=", true);
  const [word, ...rest] = parsed.operands;
  const folders = parsed.values("-C");
  const isKnown = !folders.some((folder) => folder.includes(COMPUTED));
  return {
    subcommand: word?.value ?? "",
    word,
    args: rest,
    directory: isKnown ? folders.reduce(locate, directory) : directory,
    isUsual: isKnown && parsed.flags.every(({ name }) => ["-C", "-P", "--no-pager"].includes(name)),
  };
}

/** `isFresh` says that no earlier part of the command can have changed the repository. */
export async function gitEffects(invocation: Invocation, place: ShellPlace, isFresh: boolean): Promise<Effects> {
  const call = readGit(invocation);
  const { subcommand, args, directory } = call;
  const reader = GIT_READERS.get(subcommand);
  const parsed = parseFlags(args, reader?.flags ?? "");
  const isListed = reader && call.isUsual && !args.some(isComputed) && isReading(reader, parsed);
  const repository = isListed && (await Repository.open(directory, place.env, /^(status|diff)$/.test(subcommand)));
  if (!repository) {
    const isSetting = subcommand === "config" && parsed.operands.length > 1 && !parsed.has("--get");
    const mayShow =
      SHOWS_CONTENTS.test(subcommand) ||
      (/^(stash|reflog|status)$/.test(subcommand) && parsed.has(...PATCH_FLAGS, "-v"));
    return {
      kind: "other",
      reads: mayShow ? objectReads(parsed, directory, directory) : [],
      writes: isSetting ? [{ path: join(directory, ".git/config") }] : [],
      unseen: mayShow ? "read" : undefined,
    };
  }
  const shown = SHOWS_CONTENTS.test(subcommand) ? await contentsShown(call, parsed, repository, isFresh) : {};
  const hardening = hardeningOf(invocation, call, reader, repository);
  return {
    ...shown,
    kind: invocation.isPlain && hardening ? "read" : "other",
    reads: [{ path: directory, depth: "names" }, ...(shown.reads ?? [])],
    hardening,
  };
}

function isReading({ operands, listing = [] }: GitReader, parsed: Parsed): boolean {
  const text = parsed.operands.map(({ value }) => value).join(" ");
  return parsed.isListed && (!operands || operands.test(text) || parsed.has(...listing));
}

function hardeningOf(
  { start, program, isPlain }: Invocation,
  { word }: GitCall,
  { off }: GitReader,
  { options }: Repository,
): Insertion[] | undefined {
  if (start === undefined || !isPlain || !program || !word) return undefined;
  if (program.text !== program.value || word.text !== word.value) return undefined;
  return [
    { at: start, text: `GIT_ALLOW_PROTOCOL=${NO_FETCHING.GIT_ALLOW_PROTOCOL} ` },
    { at: program.end, text: ` ${options.join(" ")}` },
    { at: word.end, text: off ? ` ${off}` : "" },
  ];
}

/** The files in operands such as `HEAD:notes.txt`. */
function objectReads({ operands }: Parsed, top: string, directory: string): Read[] {
  return operands.flatMap((operand): Read[] => {
    const path = isComputed(operand) ? undefined : OBJECT_PATH.exec(operand.value)?.[1];
    return path === undefined ? [] : [{ path: join(/^\.\.?\//.test(path) ? directory : top, path), depth: "file" }];
  });
}

/** Which files' contents a command would print. Git itself is asked, since that depends on the history. */
async function contentsShown(
  call: GitCall,
  parsed: Parsed,
  repository: Repository,
  isFresh: boolean,
): Promise<Partial<Effects>> {
  const { subcommand, directory } = call;
  const isPatch = parsed.has(...PATCH_FLAGS) || (subcommand !== "log" && !parsed.has(...SUMMARY_FLAGS));
  if (subcommand === "log" && !isPatch) return {};
  const top = await repository.top();
  const paths = filesOf(parsed.operands.slice(subcommand === "grep" && !parsed.has("-e") ? 1 : 0), directory);
  // Given a path outside the repository, `git diff` compares any two files or folders.
  if (
    !top ||
    paths.some((path) => !isInside(top, realOrSame(path))) ||
    (subcommand === "diff" && parsed.operands.some(({ value }) => /^(-|\/dev\/)/.test(value)))
  ) {
    return { reads: paths.map((path) => ({ path, depth: "tree" })), unseen: "read" };
  }
  if (subcommand === "blame") return { reads: paths.map((path) => ({ path, depth: "file" })) };

  const reads = objectReads(parsed, top, directory);
  const revisions = parsed.operands.slice(0, parsed.beforeDashes).map(({ value }) => value);
  const areObjects = reads.length > 0 && reads.length === parsed.operands.length;
  if (subcommand === "show" && areObjects) return { reads };
  if (subcommand !== "grep" && (await namesBlob(revisions, repository)))
    return { reads, unseen: "read", needsExactRule: true };
  if (!isPatch) return { reads };

  const listings = [await repository.git(...listingFor(call, parsed))];
  if (!isFresh) listings.push(await repository.git("ls-files", "-z", "--full-name", "-mo", "--exclude-standard", ":/"));
  const isUnlisted =
    listings.some(({ end }) => end === "cut") ||
    (subcommand === "grep" && paths.some((path) => !kindAt(path) && !path.includes("*")));
  const isUnsure = isUnlisted || reads.length > 0 || parsed.has("--diff-filter");
  const shows = listings.flatMap(({ records }) => records).map((name) => join(top, name.replace(/^\n/, "")));
  return { reads, shows, unseen: isUnsure ? "read" : undefined, needsExactRule: isUnlisted };
}

function listingFor({ subcommand }: GitCall, { flags, operands, beforeDashes, has }: Parsed): string[] {
  const words = operands.map(({ value }) => value);
  if (subcommand === "grep") return ["ls-files", "-z", "--full-name", "--", ...words.slice(has("-e") ? 0 : 1)];
  const kept = flags
    .filter(({ name }) => !DISPLAY_FLAG.test(name))
    .map(({ name, value = "" }) => (name.length > 2 && value ? `${name}=${value}` : name.replace("#", "") + value));
  const plain = ["--no-ext-diff", "--no-textconv", "--no-renames", "--no-relative", "--no-color", "--name-only", "-z"];
  const after = words.length > beforeDashes ? ["--", ...words.slice(beforeDashes)] : [];
  return [
    subcommand,
    ...kept,
    ...plain,
    ...(subcommand === "diff" ? [] : ["--format="]),
    ...words.slice(0, beforeDashes),
    ...after,
  ];
}

/** A file's contents can be asked for by their hash, which says nothing of the file's name. */
async function namesBlob(revisions: string[], repository: Repository): Promise<boolean> {
  const hashes = revisions.flatMap((revision) => revision.match(/\b[\da-f]{4,64}\b/gi) ?? []);
  const types = await Promise.all(hashes.map((hash) => repository.git("cat-file", "-t", hash)));
  return types.some(({ records }) => /^(blob|tree)/.test(records[0] ?? ""));
}
