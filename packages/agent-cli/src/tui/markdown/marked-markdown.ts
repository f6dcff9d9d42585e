import { stripVTControlCharacters } from "node:util";
import { printable } from "@haru/agent-sdk";
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import markedCjkFriendly from "marked-cjk-friendly";
import { markedTerminal } from "marked-terminal";
import stringWidth from "string-width";
import { fold, spaced, TAB, wrap } from "../lines.ts";
import { hasStyles, type Theme } from "../theme.ts";
import { keepLiteralMarkers } from "./literal-markers.ts";
import type { Markdown } from "./markdown.ts";
import { budgetedLexer } from "./marker-budget.ts";
import { openingOf } from "./opening.ts";
import { syntaxSheet } from "./syntax-sheet.ts";
import { tableView } from "./table-view.ts";

/** Highlighting more than this would hold up the screen. */
const HIGHLIGHT_LIMIT = 40_000;
/** Nesting that would leave less room than this starts again at the left edge. */
const LEAST_ROOM = 6;
/** Anything nested deeper is shown as it was written. */
const MAX_DEPTH = 20;
const BULLETS = ["•", "◦"];

/** Where a block is laid out. */
interface Place {
  width: number;
  /** What each of its lines begins with. */
  margin: string;
  /** The lists and quotes that it is inside. */
  depth: number;
}

/** marked-terminal styles text and code. Layout is done here, because its own counts characters and not cells. */
export function createMarkdown(theme: Theme): Markdown {
  const isStyled = hasStyles(theme);
  const marked = createParser(theme);
  const lexer = budgetedLexer(marked);
  const inline = (tokens: Token[]): string =>
    marked.parser([{ type: "paragraph", raw: "", text: "", tokens: keepLiteralMarkers(tokens) }]).trimEnd();

  function highlight(code: string, language: string): string[] | undefined {
    // Without a language, marked-terminal would take hundreds of milliseconds to guess one.
    if (!isStyled || !language || code.length > HIGHLIGHT_LIMIT) return undefined;
    const text = marked.parser([{ type: "code", raw: "", text: code, lang: language }]).slice(0, -2);
    // The theme's styles close at the end of each line, so the lines stand alone.
    return text !== code && stripVTControlCharacters(text) === code ? text.split("\n") : undefined;
  }

  /** It has no margin even inside a list, so that it can be copied as it stands. */
  function code({ text, raw, lang = "" }: Tokens.Code): string[] {
    // Without colour, only its fences tell code from prose.
    if (!isStyled) return raw.trimEnd().replaceAll("\t", TAB).split("\n");
    const spacedOut = text.replaceAll("\t", TAB);
    return highlight(spacedOut, lang.split(/[\s:]/)[0] ?? "") ?? spacedOut.split("\n").map((line) => theme.code(line));
  }

  function list(token: Tokens.List, place: Place): string[] {
    const isLoose = token.loose || token.items.some((item) => item.tokens.some(({ type }) => type === "code"));
    const items = token.items.map((item, index) => {
      const bullet = token.ordered ? `${Number(token.start) + index}. ` : `${BULLETS[place.depth % BULLETS.length]} `;
      const marker = item.task ? `${bullet}[${item.checked ? "x" : " "}] ` : bullet;
      const indent = " ".repeat(marker.length);
      const outer = marginFor(indent, place);
      const inner = { ...place, margin: outer + indent, depth: place.depth + 1 };
      const lines = blocks(item.tokens, inner, isLoose);
      const first = item.tokens.find(({ type }) => type !== "checkbox");
      const sharesLine = first?.type !== "code" && lines[0]?.startsWith(inner.margin);
      const head = outer + theme.muted(marker) + (sharesLine ? lines.shift()?.slice(inner.margin.length) : "");
      return [head, ...lines];
    });
    return joined(items, place, isLoose);
  }

  function block(token: MarkedToken, place: Place): string[] {
    const { margin } = place;
    const room = place.width - stringWidth(margin);
    const set = (lines: string[]): string[] => lines.map((line) => margin + line);
    if (place.depth > MAX_DEPTH) return set(fold(token.raw.trimEnd(), room));
    switch (token.type) {
      case "space":
      case "checkbox":
        return [];
      case "code":
        return code(token);
      case "list":
        return list(token, place);
      case "heading": {
        const text = isStyled ? inline(token.tokens) : `${"#".repeat(token.depth)} ${inline(token.tokens)}`;
        return set(wrap(theme.strong(token.depth < 3 ? theme.accent(text) : text), room));
      }
      case "blockquote": {
        const barred = `${marginFor("│ ", place)}${theme.faint("│")} `;
        return blocks(token.tokens, { ...place, margin: barred, depth: place.depth + 1 }, true);
      }
      case "hr":
        return set([theme.faint("─".repeat(Math.max(1, Math.min(room, 24))))]);
      case "table": {
        const rows = [token.header, ...token.rows].map((row) => row.map((cell) => inline(cell.tokens)));
        return set(tableView(rows, token.align, { width: room, theme }));
      }
      case "paragraph":
      case "text":
        return set(wrap(inline(token.tokens?.filter((child) => child.type !== "checkbox") ?? [token]), room));
      default:
        return set(fold(token.raw.trimEnd(), room));
    }
  }

  function blocks(tokens: Token[], place: Place, isLoose: boolean): string[] {
    const groups = tokens.map((token) => block(token as MarkedToken, place));
    return joined(groups, place, isLoose);
  }

  function lex(source: string): Token[] {
    try {
      return lexer(source);
    } catch {
      // Thousands of nested quotes overflow the parser's stack. They are shown as they were written.
      return [{ type: "html", raw: source, text: source }];
    }
  }

  const lastBlock = (source: string): Token | undefined => lex(source).findLast(({ type }) => type !== "space");

  return {
    highlight,
    render: (source, width) => blocks(lex(source), { width, margin: "", depth: 0 }, true),
    finishedLength(source) {
      // Half a line can look like the start of a block that it is not.
      const whole = source.slice(0, source.lastIndexOf("\n") + 1);
      const last = lastBlock(whole);
      return last ? Math.max(0, whole.lastIndexOf(last.raw)) : 0;
    },
    opening(source) {
      const last = lastBlock(source);
      return last && openingOf(source, last);
    },
  };
}

function createParser(theme: Theme): Marked {
  const plain = (text: string): string => text;
  const options = {
    emoji: false,
    hyperlinks: false,
    tab: 0,
    // Character references are decoded after the source was made printable.
    text: printable,
    paragraph: plain,
    html: plain,
    code: plain,
    strong: theme.strong,
    em: theme.emphasis,
    del: hasStyles(theme) ? theme.struck : (text: string) => `~~${text}~~`,
    codespan: hasStyles(theme) ? theme.code : (text: string) => `\`${text}\``,
    // The address is always shown, so that a link's words cannot disguise where it leads.
    link: plain,
    href: (href: string) => theme.link(printable(href)),
    image: (href: string, _: unknown, text: string) => printable(`${text} (${href})`),
  };
  return new Marked(markedCjkFriendly(), markedTerminal(options, { sheet: syntaxSheet(theme) }));
}

function marginFor(indent: string, { width, margin }: Place): string {
  return width - stringWidth(margin + indent) < LEAST_ROOM ? "" : margin;
}

function joined(groups: string[][], { margin }: Place, isLoose: boolean): string[] {
  return isLoose ? spaced(groups, margin.trimEnd()) : groups.flat();
}
