import stringWidth from "string-width";
import { spaced, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";

type Alignment = "left" | "center" | "right" | null;

const DIVIDER = " │ ";
const NARROWEST = 4;

/** The first row is the header. */
export function tableView(
  rows: string[][],
  alignments: Alignment[],
  { width, theme }: Pick<Canvas, "width" | "theme">,
): string[] {
  const [header = [], ...body] = rows;
  const room = width - DIVIDER.length * (header.length - 1);
  if (room < NARROWEST * header.length && body.length > 0) {
    const record = (row: string[]): string[] =>
      row.flatMap((cell, column) => wrap(`${theme.strong(header[column] ?? "")}: ${cell}`, width));
    return spaced(body.map(record));
  }

  const natural = header.map((_, column) => Math.max(1, ...rows.map((row) => stringWidth(row[column] ?? ""))));
  const widths = shrink(natural, room);
  const rowView = (row: string[]): string[] => {
    const cells = widths.map((cells, column) => wrap(row[column] ?? "", cells));
    return Array.from({ length: Math.max(...cells.map((cell) => cell.length)) }, (_, line) =>
      widths
        .map((size, column) => pad(cells[column]?.[line] ?? "", size, alignments[column]))
        .join(theme.faint(DIVIDER))
        .trimEnd(),
    );
  };
  const rule = theme.faint(widths.map((size) => "─".repeat(size)).join("─┼─"));
  return [...rowView(header.map((cell) => theme.strong(cell))), rule, ...body.flatMap(rowView)];
}

/** Narrows the widest columns until all fit. */
function shrink(widths: number[], room: number): number[] {
  let limit = Math.max(1, room);
  while (limit > 1 && widths.reduce((sum, size) => sum + Math.min(size, limit), 0) > room) limit--;
  return widths.map((size) => Math.min(size, limit));
}

function pad(text: string, width: number, alignment: Alignment | undefined): string {
  const spare = Math.max(0, width - stringWidth(text));
  const left = { left: 0, center: Math.floor(spare / 2), right: spare }[alignment ?? "left"];
  return " ".repeat(left) + text + " ".repeat(spare - left);
}
