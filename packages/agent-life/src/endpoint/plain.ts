import { Marked, type MarkedToken, type Token } from "marked";
import cjkFriendly from "marked-cjk-friendly";

const markdown = new Marked(cjkFriendly());

/** Markdown as text that can be read aloud, or shown on a line of glass. */
export function plainOf(text: string): string {
  return textOf(markdown.lexer(text), "\n")
    .replace(/\n{2,}/g, "\n")
    .trim();
}

function textOf(tokens: Token[], between = ""): string {
  return (tokens as MarkedToken[]).map(wordsOf).join(between);
}

function wordsOf(token: MarkedToken): string {
  switch (token.type) {
    case "list":
      return token.items
        .map(({ tokens, task, checked }, index) => {
          const number = token.ordered ? `${Number(token.start) + index}. ` : "";
          return `${number}${task && checked ? "✓ " : ""}${textOf(tokens, "\n").trim()}`;
        })
        .join("\n");
    case "table":
      return [token.header, ...token.rows].map((row) => row.map(({ tokens }) => textOf(tokens)).join(", ")).join("\n");
    case "blockquote":
      return textOf(token.tokens, "\n");
    // A single tilde is a range or an estimate, and stars inside a number multiply.
    case "del":
      return token.raw.startsWith("~~") ? "" : token.raw;
    case "em":
      return /^\*[\d.]+\*$/.test(token.raw) ? token.raw : textOf(token.tokens);
    case "br":
      return "\n";
    case "space":
    case "hr":
    case "def":
    case "checkbox":
      return "";
    default:
      return "tokens" in token && token.tokens ? textOf(token.tokens) : token.text;
  }
}
