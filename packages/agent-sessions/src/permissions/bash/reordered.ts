import { hasWildcard } from "../wildcards.ts";
import { parseFlags } from "./flags.ts";
import { literal } from "./words.ts";

const SAME_FLAGS: ReadonlyMap<string, Record<string, string>> = new Map<string, Record<string, string>>([
  ["rm", { "--force": "-f", "--recursive": "-r", "-R": "-r" }],
  ["git", { "--force": "-f" }],
]);

function split(words: string[]): { operands: string[]; flags: string[] } {
  const { operands, flags } = parseFlags(words.map(literal), "");
  const same = SAME_FLAGS.get(operands[0]?.value ?? "");
  return {
    operands: operands.map(({ value }) => value),
    flags: flags.map(({ name, value }) => (same?.[name] ?? name) + (value === undefined ? "" : `=${value}`)),
  };
}

/** Whether a rule such as `rm -rf *` covers a command that has the same flags in another order or place. */
export function coversReordered(ruleContent: string, words: string[]): boolean {
  const stem = ruleContent.replace(/[ :]?\*$/, "");
  // In other programs, such as `find -name`, one dash can begin a word and not a group of letters.
  if (stem === ruleContent || hasWildcard(stem) || / -\w{4}/.test(stem)) return false;
  const rule = split(stem.split(" "));
  if (rule.flags.length === 0) return false;
  const command = split(words);
  return (
    rule.operands.every((operand, at) => operand === command.operands[at]) &&
    rule.flags.every((flag) => command.flags.includes(flag))
  );
}
