import { escapeRegExp } from "@haru/agent-core";

const GLOB_TOKEN = /\\(.)|\[([!^]?)(\]?(?:\[:\w+:\]|[^\]])*)\]|\*+|./gsu;

/** `*` is any text. A final ` *` or `:*` is nothing, or a space and any text. `\` makes `*`, `(`, `)` or `\` plain. */
export function wildcardPattern(pattern: string): { test(text: string): boolean } {
  const stem = pattern.replace(/[ :]\*$/, "");
  const parts = [""];
  for (const [token, escaped] of stem.matchAll(/\\([\\*()])|./gs)) {
    if (token === "*") parts.push("");
    else parts[parts.length - 1] += escaped ?? token;
  }
  const forms = stem === pattern ? [parts] : [parts, [...parts.slice(0, -1), `${parts.at(-1)} `, ""]];
  return { test: (text) => forms.some((form) => isMadeOf(text, form)) };
}

/** Whether the text is these parts with anything between them. The first place that a part fits is always as good as any. */
function isMadeOf(text: string, [first = "", ...others]: string[]): boolean {
  const last = others.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of others) {
    const found = text.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}

export function hasWildcard(pattern: string): boolean {
  return pattern.replace(/\\[\\*]/g, "").includes("*");
}

export function escapeWildcards(text: string): string {
  return text.replace(/[\\*()]/g, "\\$&");
}

/** The source of a regular expression for one file name, from a glob with `*`, `?`, `[…]` and `\`. */
export function nameSource(glob: string): string {
  const parts = [""];
  for (const [token, escaped, negation = "", set] of glob.matchAll(GLOB_TOKEN)) {
    if (token.startsWith("*")) parts.push("");
    else if (set) parts[parts.length - 1] += setSource(negation, set);
    else parts[parts.length - 1] += token === "?" ? "[^/]" : escapeRegExp(escaped ?? token);
  }
  // Each star but the last stops where what follows it first fits. Trying every other place takes exponential time.
  const star = (part: string, index: number): string => (index < parts.length - 1 ? `(?:(?!${part})[^/])*` : "[^/]*");
  return parts.map((part, index) => (index === 0 ? part : star(part, index) + part)).join("");
}

/** A set that has no counterpart here, such as `[[:alpha:]]` or `[z-a]`, stands for any character. */
function setSource(negation: string, set: string): string {
  const source = `[${negation ? "^" : ""}${set.replace(/[[\]^]/g, "\\$&")}]`;
  // Paths are compared in one Unicode form, which can turn a range backwards.
  return /\[[:=.]|\\/.test(set) || ![source, source.normalize("NFC")].every(compiles) ? "[^/]" : `(?!/)${source}`;
}

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

export function namePattern(glob: string): RegExp {
  return new RegExp(`^${nameSource(glob)}$`, "u");
}

export function isGlob(glob: string): boolean {
  return /[*?]|\[.+\]/s.test(glob.replace(/\\./gs, "x"));
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\](){},]/g, "\\$&");
}

export function unescapeGlob(glob: string): string {
  return glob.replace(/\\(.)/gs, "$1");
}
