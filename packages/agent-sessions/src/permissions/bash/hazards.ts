import { kindAt, realOrSame } from "../paths.ts";
import { hasAbbreviated, type Parsed, parseFlags } from "./flags.ts";
import { readGit } from "./git.ts";
import { COMPUTED, isComputed, locate } from "./locate.ts";
import { readFind } from "./readers.ts";
import { Repository } from "./repository.ts";
import type { Arg, Hazard, Invocation, ShellPlace } from "./types.ts";

const MAX_NAMED = 10;

/** `all` is every part of the command. */
export async function hazardOf(
  invocation: Invocation,
  all: Invocation[],
  place: ShellPlace,
): Promise<Hazard | undefined> {
  return invocation.name === "git"
    ? lostWork(invocation, place)
    : (wideDelete(invocation, place) ?? killByName(invocation, all));
}

function wideDelete({ name, args, directory }: Invocation, place: ShellPlace): Hazard | undefined {
  const hazard = (reason: string): Hazard => ({ check: "wide delete", reason, holdsInBypass: true });
  for (const arg of deletedBy(name, args)) {
    const path = arg.allOf ?? arg.value;
    if (path === "" || path.includes(COMPUTED)) continue;
    const located = locate(directory, path);
    // Without a final slash, a link is removed and its target is left alone.
    const target = /(^|\/)\.?$/.test(path) ? realOrSame(located) : located;
    if (!place.isWide(target) || (!arg.allOf && kindAt(target) === "file")) continue;
    return hazard(`${arg.text} would delete ${arg.allOf ? "everything in " : ""}${target}`);
  }
  const unguarded = deletedBy(name, args).find(({ text }) => /^"?\$(\w+|\{\w+\}|\(.*\))"?\/"?\**"?$/s.test(text));
  return unguarded && hazard(`${unguarded.text} would delete everything in / if its first part were empty`);
}

function deletedBy(name: string, args: Arg[]): Arg[] {
  if (name === "rm" || name === "rmdir") return parseFlags(args, "").operands;
  if (name !== "find") return [];
  const { roots, expression } = readFind(args);
  const deletion = expression.findIndex((word) => word === "-delete" || /(^|\/)rm$/.test(word));
  const isNarrowed = expression
    .slice(0, deletion)
    .some(
      (word, at) =>
        /^-(i?(name|path|regex)|empty|size|newer|[acm](time|min))$/.test(word) && expression[at + 1] !== "*",
    );
  return deletion < 0 || isNarrowed ? [] : roots;
}

function killByName({ name, args }: Invocation, all: Invocation[]): Hazard | undefined {
  const findsByName = all.some((other) => /^(pgrep|pidof|ps)$/.test(other.name));
  const isEveryone = args.slice(1).some(({ value }) => value === "-1");
  const isByName =
    /^(pkill|killall5?)$/.test(name) || (name === "kill" && (isEveryone || (findsByName && args.some(isComputed))));
  if (!isByName) return undefined;
  const reason =
    "it ends every process that matches, which can include haru itself and your other programs (TaskStop ends just one background task)";
  return { check: "kill by name", reason };
}

interface Discard {
  /** The two-letter states, as `git status --porcelain` gives them, of the files that it overwrites or deletes. */
  states: RegExp;
  paths: Arg[];
}

const TRACKED = /^[^?!]/;
const UNSTAGED = /^[^?!][^ ]/;

function discardOf(subcommand: string, parsed: Parsed): Discard | undefined {
  const { operands, beforeDashes } = parsed;
  const has = (...names: string[]): boolean => hasAbbreviated(parsed, ...names);
  const isForced = has("-f", "--force", "--discard-changes");
  switch (subcommand) {
    case "reset":
      return has("--hard") ? { states: TRACKED, paths: [] } : undefined;
    case "clean":
      if (has("-n", "--dry-run")) return undefined;
      return { states: has("-X") ? /^!/ : has("-x") ? /^[?!]/ : /^\?/, paths: operands };
    case "checkout":
      if (isForced && beforeDashes === operands.length) return { states: TRACKED, paths: [] };
      if (has("--pathspec-from-file")) return { states: TRACKED, paths: [] };
      // A branch's name matches no changed file, so it does no harm among the paths.
      return operands.length > 0 ? { states: operands.length > 1 ? TRACKED : UNSTAGED, paths: operands } : undefined;
    case "restore":
      if (has("-S", "--staged") && !has("-W", "--worktree")) return undefined;
      return { states: has("-S", "--staged", "-s", "--source") ? TRACKED : UNSTAGED, paths: operands };
    case "switch":
      return isForced ? { states: TRACKED, paths: [] } : undefined;
    case "rm":
      return isForced && !has("--cached") ? { states: TRACKED, paths: operands } : undefined;
    default:
      return undefined;
  }
}

async function lostWork(invocation: Invocation, { env }: ShellPlace): Promise<Hazard | undefined> {
  const hazard = (reason: string): Hazard => ({ check: "uncommitted work", reason });
  const { subcommand, args, directory } = readGit(invocation);
  if (subcommand === "stash" && /^(drop|clear)$/.test(args[0]?.value ?? ""))
    return hazard("it would discard stashed work");
  const discard = discardOf(subcommand, parseFlags(args, "-bBcCes= --source= --exclude="));
  if (!discard) return undefined;

  const paths = discard.paths.some(isComputed) ? [] : discard.paths.map(({ value }) => value);
  const scope = paths.length === 0 && subcommand === "clean" ? ["."] : paths;
  const extra = subcommand === "clean" ? ["--ignored", "--untracked-files=normal"] : ["--untracked-files=no"];
  const repository = await Repository.open(directory, env, true);
  const status = await repository?.git("status", "--porcelain", "-z", "--no-renames", ...extra, "--", ...scope);
  if (!status || status.end === "cut") return hazard("it may discard uncommitted work, which could not be listed");
  const files = status.records.filter((record) => discard.states.test(record)).map((record) => record.slice(3));
  if (files.length === 0) return undefined;
  const more = files.length > MAX_NAMED ? ` and ${files.length - MAX_NAMED} more` : "";
  return hazard(`it would discard uncommitted work in ${files.slice(0, MAX_NAMED).join(", ")}${more}`);
}
