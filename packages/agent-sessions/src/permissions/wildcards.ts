function quoteForRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** `*` is any text. A final ` *` or `:*` is nothing, or a space and any text. `\` makes `*`, `(`, `)` or `\` plain. */
export function wildcardPattern(pattern: string): RegExp {
  const stem = pattern.replace(/[ :]\*$/, "");
  const source = stem.replace(/\\([\\*()])|./gs, (token, escaped?: string) =>
    token === "*" ? ".*" : quoteForRegExp(escaped ?? token),
  );
  return new RegExp(`^${source}${stem === pattern ? "" : "(?: .*)?"}$`, "s");
}

export function hasWildcard(pattern: string): boolean {
  return pattern.replace(/\\[\\*]/g, "").includes("*");
}

export function escapeWildcards(text: string): string {
  return text.replace(/[\\*()]/g, "\\$&");
}

/** The source of a regular expression for one file name, from a glob with `*`, `?`, `[…]` and `\`. */
export function nameSource(glob: string): string {
  return glob.replace(/\\(.)|\[([!^]?)(\]?(?:\[:\w+:\]|[^\]])*)\]|\*+|./gsu, (token, escaped, negation, set) => {
    if (set) return setSource(negation, set);
    if (token.startsWith("*")) return "[^/]*";
    return token === "?" ? "[^/]" : quoteForRegExp(escaped ?? token);
  });
}

/** A set that has no counterpart here, such as `[[:alpha:]]` or `[z-a]`, stands for any character. */
function setSource(negation: string, set: string): string {
  const isBackwards = [...set.matchAll(/(?=(.)-(.))/gsu)].some(([, from = "", to = ""]) => from > to);
  if (isBackwards || /\[[:=.]|\\/.test(set)) return "[^/]";
  return `(?!/)[${negation ? "^" : ""}${set.replace(/[[\]^]/g, "\\$&")}]`;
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
