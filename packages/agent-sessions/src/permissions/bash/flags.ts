import type { Arg } from "./types.ts";

export interface Parsed {
  /** Each flag as `-x` or `--name`, in order. */
  flags: { name: string; value?: string }[];
  operands: Arg[];
  /** How many operands came before `--`. */
  beforeDashes: number;
  isListed: boolean;
  has(...names: string[]): boolean;
  values(...names: string[]): string[];
}

const lists = new Map<string, Map<string, string>>();

/**
 * A list such as `-ab -cd= -e? --all --name=`. After `=` a value must follow. After `?` one may be attached, as one
 * may to any long flag. `-#` stands for a number, as in `head -20`.
 */
function readList(list: string): Map<string, string> {
  const marks = new Map<string, string>();
  for (const item of list.trim().split(/\s+/)) {
    const [, stem = "", mark = ""] = /^(.*?)([=?]?)$/.exec(item) ?? [];
    if (stem.startsWith("--")) marks.set(stem, mark);
    else for (const letter of stem.slice(1)) marks.set(`-${letter}`, mark);
  }
  lists.set(list, marks);
  return marks;
}

/** With `stopsAtOperand`, all from the first operand on is left as it is, as a wrapper leaves its command. */
export function parseFlags(args: Arg[], list: string, stopsAtOperand = false): Parsed {
  const marks = lists.get(list) ?? readList(list);
  const flags: Parsed["flags"] = [];
  const operands: Arg[] = [];
  let next = 0;
  while (next < args.length) {
    const arg = args[next++] as Arg;
    const word = arg.value;
    if (word === "--") break;
    if (!/^-./s.test(word)) {
      operands.push(arg);
      if (stopsAtOperand) break;
    } else if (/^-\d+$/.test(word) && marks.has("-#")) flags.push({ name: "-#", value: word.slice(1) });
    else if (word.startsWith("--")) {
      const [, name = "", attached] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
      flags.push({ name, value: attached ?? (marks.get(name) === "=" ? args[next++]?.value : undefined) });
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = `-${word[at]}`;
        const mark = marks.get(name);
        flags.push({ name, value: mark ? word.slice(at + 1) || (mark === "=" ? args[next++]?.value : "") : undefined });
        if (mark) break;
      }
    }
  }
  return {
    flags,
    operands: [...operands, ...args.slice(next)],
    beforeDashes: operands.length,
    isListed: flags.every(({ name }) => marks.has(name)),
    has: (...names) => flags.some(({ name }) => names.includes(name)),
    values: (...names) => flags.flatMap(({ name, value }) => (names.includes(name) && value ? [value] : [])),
  };
}

/** For dangerous flags, which count in any abbreviation that a program might accept. */
export function hasAbbreviated({ flags }: Parsed, ...names: string[]): boolean {
  return flags.some(({ name }) => names.some((full) => full === name || (name.length > 2 && full.startsWith(name))));
}
