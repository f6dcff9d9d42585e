import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import markedCjkFriendly from "marked-cjk-friendly";

/** The formatting that chats have. A string is only ever text. No style is nested in itself. */
export type Rich =
  | string
  | { style: "bold" | "italic" | "strikethrough" | "blockquote"; parts: Rich[] }
  | { style: "link"; parts: Rich[]; url: string }
  | { style: "code" | "pre"; text: string; language?: string };

type Style = Exclude<Rich, string>["style"];

let parser: Marked | undefined;

export function parseMarkdown(markdown: string): Rich[] {
  parser ??= new Marked(markedCjkFriendly());
  return joinText(blocks(parser.lexer(markdown), "\n\n", [], ""));
}

/** So that whoever escapes text sees each stretch of it whole. */
function joinText(parts: Rich[]): Rich[] {
  const joined: Rich[] = [];
  for (const part of parts) {
    if (typeof part === "string" && typeof joined.at(-1) === "string") joined.push(`${joined.pop()}${part}`);
    else joined.push(part);
  }
  return joined;
}

function between(separator: string, groups: Rich[][]): Rich[] {
  return groups.flatMap((group, index) => (index === 0 ? group : [separator, ...group]));
}

function blocks(tokens: Token[], gap: string, within: Style[], indent: string): Rich[] {
  const shown = tokens.filter(({ type }) => type !== "space" && type !== "checkbox");
  return between(
    gap,
    shown.map((token) => convert(token as MarkedToken, within, indent)),
  );
}

function inline(tokens: Token[], within: Style[]): Rich[] {
  return tokens.flatMap((token) => convert(token as MarkedToken, within, ""));
}

function styled(
  style: "bold" | "italic" | "strikethrough" | "blockquote",
  within: Style[],
  content: (within: Style[]) => Rich[],
): Rich[] {
  if (within.includes(style)) return content(within);
  const parts = joinText(content([...within, style]));
  return parts.length > 0 ? [{ style, parts }] : [];
}

function convert(token: MarkedToken, within: Style[], indent: string): Rich[] {
  switch (token.type) {
    case "heading":
    case "strong":
      return styled("bold", within, (inner) => inline(token.tokens, inner));
    case "em":
      // Stars among numbers multiply: 2*3*4.
      if (/^\*[\d.,]+\*$/.test(token.raw)) return [token.raw];
      return styled("italic", within, (inner) => inline(token.tokens, inner));
    case "del": {
      // A single tilde is how Korean writes a range: 3~5시, 7~9시.
      if (!token.raw.startsWith("~~")) return ["~", ...inline(token.tokens, within), "~"];
      return styled("strikethrough", within, (inner) => inline(token.tokens, inner));
    }
    case "blockquote":
      return styled("blockquote", within, (inner) => blocks(token.tokens, "\n\n", inner, ""));
    case "codespan":
      return [within.includes("link") ? token.text : { style: "code", text: token.text }];
    case "code":
      return token.text ? [{ style: "pre", text: token.text, language: /^[\w+#-]+/.exec(token.lang ?? "")?.[0] }] : [];
    case "link":
    case "image":
      return link(token, within);
    case "list":
      return list(token, within, indent);
    case "table":
      return table(token, within);
    case "paragraph":
    case "text":
      return token.tokens ? inline(token.tokens, within) : [token.text];
    case "escape":
      return [token.text];
    case "checkbox":
      return [];
    case "br":
      return ["\n"];
    case "hr":
      return ["———"];
    default:
      return [token.raw.trimEnd()];
  }
}

function link({ raw, href, text, tokens }: Tokens.Link | Tokens.Image, within: Style[]): Rich[] {
  // Both services make a link of a bare address by themselves.
  if (!/^!?\[/.test(raw)) return [text];
  if (!text.trim() || text === href) return [href];
  const url = URL.parse(href);
  if (!url || !/^https?:$/.test(url.protocol) || within.includes("link")) {
    return [...inline(tokens, within), ` (${href})`];
  }
  return [{ style: "link", url: url.href, parts: joinText(inline(tokens, [...within, "link"])) }];
}

function list({ items, ordered, start }: Tokens.List, within: Style[], indent: string): Rich[] {
  const deeper = `${indent}   `;
  const lines = items.map(({ tokens, task, checked }, index) => {
    const box = checked ? "☑ " : "☐ ";
    const marker = ordered ? `${Number(start) + index}. ${task ? box : ""}` : task ? box : "• ";
    return [marker, ...blocks(tokens, `\n${deeper}`, within, deeper)];
  });
  return between(`\n${indent}`, lines);
}

/** A phone is too narrow for columns, so a row is a line. */
function table({ header, rows }: Tokens.Table, within: Style[]): Rich[] {
  const line = (cells: Tokens.TableCell[], inner: Style[]): Rich[] =>
    between(
      " | ",
      cells.map(({ tokens }) => inline(tokens, inner)),
    );
  const head = styled("bold", within, (inner) => line(header, inner));
  return between("\n", [head, ...rows.map((row) => line(row, within))]);
}
