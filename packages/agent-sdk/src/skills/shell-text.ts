import { shellQuoted } from "@haru/agent-core";

type Quoting = "bare" | "'" | '"';

const INERT = /^[\p{L}\p{M}\p{N}_@%+=:,./-]+$/u;
/** After one of these, quotes may not mean what they usually do. */
const UNCLEAR = /^(`|\$\[|\$\(\(|\$\{(?!\w+\})|\$$)/;
const UNCLEAR_WHEN_BARE = /^(<<|\$'|\(\(|\[\[|case\s)/;

/** Splits as a shell would, and expands nothing. A quote with no partner, as in "don't", is an ordinary character. */
export function splitWords(text: string): string[] {
  const words = text.match(/(?:"(?:\\.|[^"\\])*"|(?<![\p{L}\p{N}])'[^']*'|\\.|\S)+/gsu) ?? [];
  return words.map((word) =>
    word.replace(
      /"((?:\\.|[^"\\])*)"|(?<![\p{L}\p{N}])'([^']*)'|\\([\s"'\\])/gsu,
      (_, double?: string, single?: string, escaped?: string) =>
        double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? "",
    ),
  );
}

/**
 * What to write after `before` in a command so that the shell takes `text` as text. Outside quotes it stands as `words`.
 * Throws where that cannot be made sure of.
 */
export function asShellText(before: string, text: string, words: string[]): string {
  const quoting = quotingAfter(before);
  if (quoting === "bare") return words.map(quote).join(" ");
  if (quoting !== undefined) return /["'`$\\]/.test(text) ? quoting + quote(text) + quoting : text;
  if (text.split(" ").every((word) => word === "" || INERT.test(word)) && !before.includes("<<")) return text;
  if (INERT.test(text)) return text;
  throw new Error(`${JSON.stringify(text)} cannot be put safely into the command that starts: ${before}`);
}

export function quote(word: string): string {
  return INERT.test(word) ? word : shellQuoted(word);
}

/** The quotes that are open at the end of a command's start. Undefined if that takes more than counting to know. */
export function quotingAfter(start: string): Quoting | undefined {
  const open: Quoting[] = ["bare"];
  for (let index = 0; index < start.length; index++) {
    const [character, inside] = [start[index], open.at(-1)];
    const ahead = start.slice(index, index + 80);
    if (inside === "bare" && ahead.startsWith("<<<")) index += 2;
    else if (inside === "'") {
      if (character === "'") open.pop();
    } else if (character === "\\") {
      if (++index === start.length) return undefined;
    } else if (UNCLEAR.test(ahead) || (inside === "bare" && UNCLEAR_WHEN_BARE.test(ahead))) {
      return undefined;
    } else if (start.startsWith("$(", index)) {
      open.push("bare");
      index++;
    } else if (inside === '"') {
      if (character === '"') open.pop();
    } else if (character === "#" && /^$|[\s;&|()]/.test(start[index - 1] ?? "")) {
      index = start.indexOf("\n", index);
      if (index < 0) return undefined;
    } else if (character === "'" || character === '"') open.push(character);
    else if (character === "(") open.push("bare");
    else if (character === ")" && open.length > 1) open.pop();
  }
  return open.at(-1);
}
