import { type OutputBlock, printable } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { ENGLISH } from "../language/say.ts";
import { fold, hang, TAB, wrap } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Canvas } from "../theme.ts";
import { type DiffLimits, diffView, WHOLE } from "./diff-view.ts";

const GAP = "  ";
const MIN_COLUMN = 20;
const FOLDED_DIFF: DiffLimits = { rows: 400, length: 500 };

/** What a slash command printed. */
export function commandView(blocks: OutputBlock[], markdown: Markdown, canvas: Canvas): string[] {
  return blocks.flatMap((block, index) => {
    const gap = index > 0 && blocks[index - 1]?.type !== "heading" ? [""] : [];
    return [...gap, ...blockView(block, markdown, canvas)];
  });
}

function blockView(block: OutputBlock, markdown: Markdown, canvas: Canvas): string[] {
  const { width, theme, isExpanded } = canvas;
  const speaker = "isQuoted" in block && block.isQuoted ? { ...canvas, say: ENGLISH } : canvas;
  switch (block.type) {
    case "heading":
      return linesOf(block.text, speaker).flatMap((line) => wrap(theme.strong(line), width));
    case "text":
      return linesOf(block.text, speaker).flatMap((line) => textLines(line, width));
    case "table": {
      const quoted = new Set(block.quoted);
      return columnsView(block.rows, { ...canvas, say: (text) => (quoted.has(text) ? text : canvas.say(text)) });
    }
    case "diff": {
      const title = fold(theme.strong(printable(block.path)), width);
      return [...title, ...diffView(block, isExpanded ? WHOLE : FOLDED_DIFF, markdown, canvas)];
    }
  }
}

function linesOf(text: string, { say }: Canvas): string[] {
  return printable(text)
    .trimEnd()
    .split("\n")
    .map((line) => say(line).replaceAll("\t", TAB));
}

/** A line that is set in columns wraps within the last, if that leaves room to read it. */
function textLines(text: string, width: number): string[] {
  if (stringWidth(text) <= width) return [text];
  const columns = text.slice(0, text.lastIndexOf(GAP) + GAP.length);
  const room = width - stringWidth(columns);
  if (columns.endsWith(GAP) && room >= MIN_COLUMN) return hang(columns, wrap(text.slice(columns.length), room));
  return wrap(text, width);
}

/** Only the last cell of a row wraps. Where it would have no room, it goes under the others. */
function columnsView(table: string[][], canvas: Canvas): string[] {
  const { width, theme } = canvas;
  const rows = table.map((row) => row.map((cell) => linesOf(cell, canvas)));
  // Padding after a first cell is how several tables ask for one width.
  const widths = [
    table.reduce((most, [first = ""]) => Math.max(most, first.endsWith(" ") ? stringWidth(first) : 0), 0),
  ];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = cell.reduce((most, line) => Math.max(most, stringWidth(line)), widths[column] ?? 0);
    }
  }
  const roomAfter = (count: number): number =>
    widths.slice(0, count).reduce((room, size) => room - size - GAP.length, width);
  const isStacked = rows.some((row) => {
    const wanted = (row.at(-1) ?? []).reduce((most, line) => Math.max(most, stringWidth(line)), 0);
    return roomAfter(row.length - 1) < Math.min(MIN_COLUMN, wanted);
  });
  const tone = (text: string, column: number): string => (column === 0 ? theme.code(text) : text);

  return rows.flatMap((row) => {
    const [leading, last = []] = [row.slice(0, -1), row.at(-1)];
    if (isStacked) {
      const head = leading.map((cell, column) => tone(cell.join(" "), column)).join(GAP);
      const rest = last.flatMap((line) => (line ? wrap(line, width - GAP.length) : []));
      return [...(head ? wrap(head, width) : []), ...hang(GAP, rest)];
    }
    const wrapped = last.flatMap((line) => textLines(line, roomAfter(leading.length)));
    const height = Math.max(wrapped.length, ...leading.map((cell) => cell.length));
    return Array.from({ length: height }, (_, line) => {
      const cells = leading.map(({ [line]: text = "" }, column) => {
        return tone(text, column) + " ".repeat((widths[column] ?? 0) - stringWidth(text));
      });
      return [...cells, wrapped[line] ?? ""].join(GAP).trimEnd();
    });
  });
}
