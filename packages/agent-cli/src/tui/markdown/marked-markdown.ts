import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import markedCjkFriendly from "marked-cjk-friendly";
import { markedTerminal } from "marked-terminal";
import { printable } from "../../terminal-text.ts";
import { fold, hang, spaced, TAB, wrap } from "../lines.ts";
import type { Theme } from "../theme.ts";
import { keepLiteralMarkers } from "./literal-markers.ts";
import type { Markdown } from "./markdown.ts";
import { tableView } from "./table-view.ts";

/** Highlighting more than this on every frame of a stream would delay keys. */
const HIGHLIGHT_LIMIT = 3_000;

/** marked-terminal styles text and code. Layout is done here, because its own counts characters and not cells. */
export function createMarkdown(theme: Theme): Markdown {
  const plain = (text: string): string => text;
  const marked = new Marked(
    markedCjkFriendly(),
    markedTerminal({
      emoji: false,
      hyperlinks: false,
      tab: 0,
      // Character references are decoded after the source was made printable.
      text: printable,
      paragraph: plain,
      html: plain,
      code: plain,
      link: plain,
      href: theme.link,
      strong: theme.strong,
      em: theme.emphasis,
      del: theme.struck,
      codespan: theme.code,
      image: (href, _, text) => `${text} (${href})`,
    }),
  );

  const styled = (token: Token): string => marked.parser([token]).trimEnd();
  const inline = (tokens: Token[]): string =>
    styled({ type: "paragraph", raw: "", text: "", tokens: keepLiteralMarkers(tokens) });

  function code(token: Tokens.Code): string[] {
    const isSlow = token.text.length > HIGHLIGHT_LIMIT && !/(```|~~~)\s*$/.test(token.raw);
    // Guessing a missing language takes hundreds of milliseconds.
    const lang = (!isSlow && token.lang?.split(/\s/)[0]) || "text";
    const lines = styled({ ...token, lang }).replaceAll("\t", TAB);
    // Folding at no width closes and reopens the styles that span lines.
    return fold(lines, Number.POSITIVE_INFINITY);
  }

  function list(token: Tokens.List, width: number): string[] {
    const items = token.items.map((item, index) => {
      const bullet = token.ordered ? `${Number(token.start) + index}. ` : "• ";
      const marker = item.task ? `${bullet}[${item.checked ? "x" : " "}] ` : bullet;
      const parts = nested(item.tokens, width - marker.length);
      const lines = item.loose ? spaced(parts) : parts.flat();
      return hang(theme.muted(marker), lines.length > 0 ? lines : [""]);
    });
    return token.loose ? spaced(items) : items.flat();
  }

  function nested(tokens: Token[], width: number): string[][] {
    return tokens.map((token) => block(token, width).flatMap((line) => fold(line, width)));
  }

  function block(anyToken: Token, width: number): string[] {
    const token = anyToken as MarkedToken;
    switch (token.type) {
      case "space":
      case "checkbox":
        return [];
      case "code":
        return code(token);
      case "list":
        return list(token, width);
      case "heading":
        return wrap(theme.strong(token.depth < 3 ? theme.accent(inline(token.tokens)) : inline(token.tokens)), width);
      case "blockquote":
        return spaced(nested(token.tokens, width - 2)).map((line) => theme.muted("│ ") + line);
      case "hr":
        return [theme.muted("─".repeat(Math.max(1, Math.min(width, 24))))];
      case "table": {
        const rows = [token.header, ...token.rows].map((row) => row.map((cell) => inline(cell.tokens)));
        return tableView(rows, token.align, { width, theme });
      }
      case "paragraph":
      case "text":
        return wrap(inline(token.tokens?.filter((child) => child.type !== "checkbox") ?? [token]), width);
      default:
        return fold(token.raw.trimEnd(), width);
    }
  }

  return {
    render: (source, width) => spaced(marked.lexer(source).map((token) => block(token, width))),
    finishedLength(source) {
      // Half a line can look like the start of a block that it is not.
      const whole = source.slice(0, source.lastIndexOf("\n") + 1);
      const last = marked.lexer(whole).findLast((token) => token.type !== "space");
      return last ? Math.max(0, whole.lastIndexOf(last.raw)) : 0;
    },
  };
}
