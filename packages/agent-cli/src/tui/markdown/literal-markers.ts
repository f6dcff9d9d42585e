import type { Token, Tokens } from "marked";

/** Undoes the emphasis that Markdown finds in arithmetic, globs and names, where the markers are part of the text. */
export function keepLiteralMarkers(tokens: Token[]): Token[] {
  return tokens.flatMap((token, index): Token[] => {
    if (!("tokens" in token) || !token.tokens) return [token];
    const children = keepLiteralMarkers(token.tokens);
    const isEmphasis = token.type === "em" || token.type === "strong";
    if (!isEmphasis || !isCode(token as Tokens.Em, tokens[index - 1]?.raw.at(-1) ?? "", tokens[index + 1]?.raw ?? "")) {
      return [{ ...token, tokens: children }];
    }
    const marker = token.raw.slice(0, token.type === "em" ? 1 : 2);
    const literal: Token = { type: "text", raw: marker, text: marker };
    return [literal, ...children, literal];
  });
}

/** Only ASCII neighbours count, since CJK text has no spaces around real emphasis. */
function isCode({ raw, text }: Tokens.Em, before: string, after: string): boolean {
  if (raw.startsWith("_")) return /^__\w+__$/.test(raw) || /[./]/.test(before) || /^(\.\w|[/(])/.test(after);
  const isProduct = /[\w)\]]/.test(before) && /^[!-~]/.test(text);
  const opensGlob = /[/\\.]/.test(before) && /^[./_*]|[/.]$/.test(text);
  const closesGlob = /[/.]$/.test(text) && /^[./*]+\w/.test(after);
  return isProduct || opensGlob || closesGlob;
}
