import type { Word, WordPart } from "unbash";
import { escapeGlob, isGlob, unescapeGlob } from "../wildcards.ts";
import { COMPUTED, expandGlob } from "./locate.ts";
import type { Arg, ShellPlace } from "./types.ts";

export interface WordContext extends ShellPlace {
  /** Every value that the command gives each variable, on any of its paths. */
  variables: Map<string, string[]>;
}

const MAX_VALUES = 1000;
/** Where an unquoted variable's value splits. No argument can hold it. */
const SPLIT = "\0\0split";

/** The arguments that a word gives, with quotes, braces, `~`, known variables and globs worked out. */
export function expandWord(word: Word, context: WordContext): Arg[] {
  const { text, end } = word;
  const isPlain = isLiteral(word);
  return globsOf(word, context, false)
    .flatMap((glob) => glob.split(SPLIT))
    .filter((glob) => glob !== "" || isPlain || text.includes('"'))
    .flatMap((glob) => {
      const isExpandable = isGlob(glob) && !glob.includes(COMPUTED);
      const values = isExpandable ? (expandGlob(glob, context.directory) ?? [COMPUTED]) : [unescapeGlob(glob)];
      const folder = /^(.*\/)?\*+\/?$/s.exec(glob);
      const allOf = folder ? unescapeGlob(folder[1] ?? ".") : undefined;
      return values.map((value) => ({ text, end, value, allOf, isLiteral: isPlain && !value.includes(COMPUTED) }));
    });
}

/** The values of a word that is neither split nor globbed, as on the right of an assignment. */
export function valuesOf(word: Word, context: WordContext): string[] {
  return globsOf(word, context, true).map(unescapeGlob);
}

export function literal(value: string): Arg {
  return { text: value, end: 0, value, isLiteral: !value.includes(COMPUTED) };
}

export function isLiteral({ parts = [] }: Pick<Word, "parts">): boolean {
  return parts.every(isLiteralPart);
}

function isLiteralPart(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isLiteralPart);
  if (part.type === "SimpleExpansion") return part.text === "$?";
  return ["Literal", "Glob", "SingleQuoted", "AnsiCQuoted", "BraceExpansion", "ProcessSubstitution"].includes(
    part.type,
  );
}

/** Each value as a glob, in which whatever was quoted is escaped. */
function globsOf(word: Word, context: WordContext, isWhole: boolean): string[] {
  const choices = word.parts?.map((part) => choicesOf(part, context, isWhole)) ?? [[unbroken(word.text)]];
  return product(choices).map((glob) => {
    if (!glob.startsWith("~")) return glob;
    return /^~(\/|$)/.test(glob) ? quoted(context.userHome) + glob.slice(1) : COMPUTED;
  });
}

function choicesOf(part: WordPart, context: WordContext, isWhole: boolean): string[] {
  const substituted = (values: string[]): string[] =>
    values.map((value) => (isWhole ? quoted(value) : value.replace(/[\\~]/g, "\\$&").replace(/\s+/g, SPLIT)));
  switch (part.type) {
    case "Literal":
      return [unbroken(part.text)];
    case "Glob":
      return [/["'$`]/.test(part.text) ? COMPUTED : part.text];
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [quoted(part.value)];
    case "DoubleQuoted":
    case "LocaleString":
      return product(
        part.parts.map((child) => (child.type === "Literal" ? [quoted(child.value)] : choicesOf(child, context, true))),
      );
    case "BraceExpansion":
      return alternatives(part.text.slice(1, -1));
    case "SimpleExpansion":
      return substituted(lookUp(part.text.slice(1), context));
    case "ParameterExpansion": {
      const isRequired = part.operation?.operator === ":?";
      if (part.prefix || part.index || (part.operation && !isRequired)) return [COMPUTED];
      return substituted(lookUp(part.parameter, context).filter((value) => value !== "" || !isRequired));
    }
    case "CommandExpansion":
      return /^(\$\(pwd\)|`pwd`)$/.test(part.text) ? substituted([context.directory]) : [COMPUTED];
    case "ProcessSubstitution":
      return ["/dev/null"];
    default:
      return [COMPUTED];
  }
}

function lookUp(name: string, { variables, env, directory }: WordContext): string[] {
  if (/^[?$!#]$/.test(name)) return ["0"];
  const inherited = name === "PWD" ? directory : Object.hasOwn(env, name) ? env[name] : undefined;
  const values = [...(inherited === undefined ? [] : [inherited]), ...(variables.get(name) ?? [])];
  // It is probably unset, but bash or a sourced file may have set it.
  return values.length > 0 ? values : ["", COMPUTED];
}

function alternatives(inside: string): string[] {
  if (/[{}"'$`\\]/.test(inside)) return [COMPUTED];
  if (inside.includes(",")) return inside.split(",");
  const [from = 0, to = Infinity] = /^(0|[1-9]\d*)\.\.([1-9]\d*)$/.exec(inside)?.slice(1).map(Number) ?? [];
  if (to < from || to - from >= MAX_VALUES) return [COMPUTED];
  return Array.from({ length: to - from + 1 }, (_, index) => String(from + index));
}

function product(choices: string[][]): string[] {
  if (choices.reduce((count, { length }) => count * length, 1) > MAX_VALUES) return [COMPUTED];
  return choices.reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)), [""]);
}

function quoted(text: string): string {
  return escapeGlob(text).replaceAll("~", "\\~");
}

function unbroken(text: string): string {
  return text.replace(/\\(.)/gs, (pair, escaped) => (escaped === "\n" ? "" : pair));
}
