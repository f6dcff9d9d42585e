import { join } from "node:path";
import type { Read } from "../file-judge.ts";
import { kindAt, realOrSame } from "../paths.ts";
import { namePattern } from "../wildcards.ts";
import { hasAbbreviated, type Parsed, parseFlags } from "./flags.ts";
import { filesOf, isComputed, locate } from "./locate.ts";
import { probe } from "./probe.ts";
import { READERS, RIPGREP_FILTERS } from "./reader-list.ts";
import { readSed } from "./sed.ts";
import type { Arg, Effects, Invocation, ShellPlace } from "./types.ts";
import { literal } from "./words.ts";

const HERE = [literal(".")];
/** Lines chosen by number, and fields printed. After `print`, a `>` would write a file. */
const SIMPLE_AWK = /^(?:N[RF]|[\d\s<>=!&,]|\|\|)*(?:\{\s*print(?:N[RF]|[\d\s$,]|"[\w :,-]*")*\}\s*)?$/;
/** Package managers are left out, since a project can choose the program that answers for them. */
const VERSION_QUERY = /^((git|rg|node|python3?) --version|node -v)$/;

export function asksVersion({ name, args, isPlain }: Invocation): boolean {
  return isPlain && VERSION_QUERY.test([name, ...args.map(({ value }) => value)].join(" "));
}

/** What a listed reading command does. Undefined for any other. */
export async function readerEffects(invocation: Invocation, place: ShellPlace): Promise<Effects | undefined> {
  const { name, args, directory, isPlain } = invocation;
  if (name === "find") return findEffects(invocation);
  const reader = READERS.get(name);
  if (!reader) return undefined;
  const parsed = parseFlags(args, reader.flags);
  const kind = isPlain && isHarmless(name, parsed, args) ? "read" : "other";
  if (reader.shows === "text") return { kind };

  const operands = fileOperands(name, parsed, place);
  const paths = filesOf(operands, directory);
  const effects: Effects = { kind, reads: paths.map((path) => ({ path, depth: "file", ...reachOf(name, parsed) })) };
  if (reader.shows === "names" || parsed.has("--files")) {
    return { kind, reads: paths.map((path) => ({ path, depth: "names" })) };
  }
  if (args.some(isComputed) && (operands.some(isComputed) || args.some(maySplit))) {
    return { ...effects, unseen: "read", needsExactRule: true };
  }
  if (name !== "rg" || !parsed.isListed) return effects;
  return {
    kind,
    reads: paths.map((path) => ({ path, depth: "file" })),
    ...(await ripgrepFiles(parsed, operands, directory, place)),
  };
}

function maySplit(arg: Arg): boolean {
  return isComputed(arg) && !/^".*"$/s.test(arg.text);
}

function isHarmless(name: string, parsed: Parsed, args: Arg[]): boolean {
  const words = args.map(({ value }) => value);
  const operands = parsed.operands.map(({ value }) => value);
  switch (name) {
    case ":":
    case "echo":
      return true;
    case "printf":
      // -v and %n assign to a variable.
      return !words[0]?.startsWith("-v") && !words.some((word) => /%[^a-zA-Z%]*[hjlLtz]*n/.test(word));
    case "set":
      return /^(-[eux]*o pipefail ?|-[eux]+ ?)+$/.test(words.join(" "));
    case "date":
      return parsed.isListed && operands.every((operand) => operand.startsWith("+"));
    case "awk":
      return parsed.isListed && endsWithOperands(words, operands) && SIMPLE_AWK.test(operands[0] ?? "");
    case "uniq":
    case "xxd":
      return parsed.isListed && operands.length < 2 && (name === "uniq" || endsWithOperands(words, operands));
    case "jq":
      return parsed.isListed && !/(?<!(?:^|[\s\w|([])\.)\b(env|import|include|modulemeta)\b/i.test(operands[0] ?? "");
    case "sed":
      return parsed.isListed && readSed(parsed).isSimple;
    case "strings":
      return parsed.isListed && !words.some((word) => word.startsWith("@"));
    default:
      return parsed.isListed;
  }
}

/** Some programs take every word after their first operand for a file, even one that looks like a flag. */
function endsWithOperands(words: string[], operands: string[]): boolean {
  return operands.every((operand, at) => words.at(at - operands.length) === operand);
}

function fileOperands(name: string, parsed: Parsed, place: ShellPlace): Arg[] {
  const { operands } = parsed;
  const orHere = (args: Arg[]): Arg[] => (args.length > 0 ? args : HERE);
  if (name === "sed") return readSed(parsed).files;
  if (name === "jq" || name === "awk") return operands.slice(1);
  if (name === "cd") return operands.length > 0 ? operands : [literal(place.userHome)];
  if (["ls", "tree", "du"].includes(name)) return orHere(operands);
  if (!/^(rg|[ef]?grep)$/.test(name)) return operands;
  const files = operands.slice(parsed.has("-e", "--regexp", "-f", "--file", "--files") ? 0 : 1);
  return name === "rg" || isRecursive(parsed) ? orHere(files) : files;
}

function isRecursive(parsed: Parsed): boolean {
  return hasAbbreviated(parsed, "-r", "-R", "-d", "--recursive", "--dereference-recursive", "--directories");
}

function reachOf(name: string, parsed: Parsed): Partial<Read> {
  if (name === "diff") return { depth: "tree", followsLinks: true };
  if (name === "rg") return { depth: "tree", followsLinks: parsed.has("-L", "--follow") };
  if (!name.endsWith("grep") || !isRecursive(parsed)) return {};
  const patterns = (flag: string): RegExp[] => parsed.values(flag).map(namePattern);
  const [included, excluded, folders] = [patterns("--include"), patterns("--exclude"), patterns("--exclude-dir")];
  const first = parsed.flags.find(({ name }) => name === "--include" || name === "--exclude");
  const skips = (entry: string, isFolder: boolean): boolean => {
    const isIn = (list: RegExp[]): boolean => list.some((pattern) => pattern.test(entry));
    if (isFolder) return isIn(folders);
    // After a first --exclude, GNU grep opens the files that neither flag matches.
    return included.length > 0 ? first?.name === "--include" && !isIn(included) : isIn(excluded);
  };
  return { depth: "tree", followsLinks: hasAbbreviated(parsed, "-R", "-S", "--dereference-recursive"), skips };
}

/** ripgrep skips hidden and ignored files by rules of its own, so it is asked which it would open. */
async function ripgrepFiles(
  parsed: Parsed,
  operands: Arg[],
  directory: string,
  { env }: ShellPlace,
): Promise<Partial<Effects>> {
  const filters = parsed.flags
    .filter(({ name }) => parseFlags([literal(name)], RIPGREP_FILTERS).isListed)
    .map(({ name, value }) => (value === undefined ? name : `${name}${name.length > 2 ? "=" : ""}${value}`));
  const shows: string[][] = [];
  for (const { value } of operands.filter((operand) => !isComputed(operand))) {
    const folder = realOrSame(locate(directory, value));
    if (kindAt(folder) !== "folder") continue;
    // Globs are matched against the path as it is written.
    const { records, end } = await probe("rg", ["--files", "--null", ...filters, "--", value], directory, env);
    if (end === "cut") return { kind: "other", unseen: "read", needsExactRule: true };
    shows.push(records.map((file) => join(folder, file.slice(value.length))));
  }
  return { shows: shows.flat() };
}

const FIND_SWITCH =
  /^([()!,]|-(not|and|or|a|o|print0?|ls|prune|quit|empty|depth|xdev|mount|true|false|(read|writ|execut)able))$/;
const FIND_TEST =
  /^-(i?(name|path|wholename|regex|lname)|x?type|m(ax|in)depth|size|[acm](time|min)|newer(mt)?|perm|user|group|links|printf|regextype)$/;

/** The folders that `find` starts from, and the words of its expression. */
export function readFind(args: Arg[]): { roots: Arg[]; expression: string[] } {
  const afterOptions = args.findIndex(({ value }) => !/^-[HLPE]$/.test(value));
  const rest = args.slice(Math.max(0, afterOptions));
  const count = [...rest, literal("-")].findIndex(({ value }) => /^[-(!]/.test(value));
  return { roots: count > 0 ? rest.slice(0, count) : HERE, expression: rest.slice(count).map(({ value }) => value) };
}

function findEffects({ args, directory, isPlain }: Invocation): Effects {
  const { roots, expression } = readFind(args);
  const paths = filesOf(roots, directory);
  let isListed = args[0]?.value !== "-L";
  for (let at = 0; at < expression.length; at++) {
    if (FIND_TEST.test(expression[at] ?? "")) at++;
    else isListed &&= FIND_SWITCH.test(expression[at] ?? "");
  }
  const outputs = expression.filter((_, at) => /^-f(print[0f]?|ls)$/.test(expression[at - 1] ?? ""));
  const deleted = expression.includes("-delete") ? paths : [];
  return {
    kind: isPlain && isListed ? "read" : "other",
    reads: paths.map((path) => ({ path, depth: "names" })),
    writes: [
      ...outputs.map((output) => ({ path: locate(directory, output) })),
      ...deleted.map((path) => ({ path, isTree: true })),
    ],
    needsExactRule: expression.some((word) => /^-(delete|(exec|ok)(dir)?)$/.test(word)),
  };
}
