import { asShellText, quotingAfter, splitWords } from "./shell-text.ts";

export type Piece = { text: string } | { command: string };

export interface Values {
  /** As typed. */
  args: string;
  argumentNames: string[];
  /** What `${NAME}` stands for, if anything. */
  variable(name: string): string | undefined;
}

const INLINE_COMMAND = /^[ \t]*(`{3,})![ \t]*\n((?:(?!\n[ \t]*\1).)*)\n[ \t]*\1[ \t]*$|(?<!\S)!`([^`\n]+)`/gms;
/** A sum such as `$3.50` is no placeholder. */
const PLACEHOLDER = /(\\?)\$(?:\{([\w.]+)\}|ARGUMENTS\[(\d+)\]|(\d+)(?![.,]?\d)|([A-Za-z_][\w-]*))/g;

/** Commands are found before anything is put in, so neither an argument nor a command's output can add one. */
export function fillTemplate(body: string, values: Values): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const match of body.matchAll(INLINE_COMMAND)) {
    pieces.push({ text: fill(body.slice(end, match.index), values, false) });
    pieces.push({ command: fill(match[2] ?? match[3] ?? "", values, true) });
    end = match.index + match[0].length;
  }
  pieces.push({ text: fill(body.slice(end), values, false) });
  const isUnplaced = values.args !== "" && !/(?<!\\)\$\{?ARGUMENTS(?!\w)/.test(body);
  return isUnplaced ? [...pieces, { text: `\n\nARGUMENTS: ${values.args}` }] : pieces;
}

function fill(template: string, values: Values, isCommand: boolean): string {
  const words = splitWords(values.args);
  let filled = "";
  let end = 0;
  for (const match of template.matchAll(PLACEHOLDER)) {
    const [whole, backslash, braced, indexed, numbered, named] = match;
    filled += template.slice(end, match.index);
    end = match.index + whole.length;
    // In `$city-guide`, the name may end at the hyphen.
    const name = named === undefined || values.argumentNames.includes(named) ? named : named.split("-")[0];
    const position = Number(indexed ?? numbered ?? values.argumentNames.indexOf(name ?? braced ?? ""));
    const isAll = (name ?? braced) === "ARGUMENTS";
    const isNamed = position >= 0 && (name ?? braced) !== undefined;
    const value = isAll
      ? values.args
      : isNamed
        ? (words[position] ?? "")
        : braced
          ? values.variable(braced)
          : words[position];

    if (backslash) {
      const isOurs = value !== undefined || position >= 0;
      // Between double quotes, the shell needs the backslash too.
      filled += isOurs && !(isCommand && quotingAfter(filled) === '"') ? whole.slice(1) : whole;
    } else if (value === undefined) filled += whole;
    else {
      filled += isCommand ? asShellText(filled, value, isAll ? words : value === "" ? [] : [value]) : value;
      filled += named?.slice(name?.length) ?? "";
    }
  }
  return filled + template.slice(end);
}
