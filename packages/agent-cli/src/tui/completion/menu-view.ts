import { printable } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { graphemesOf } from "../input/boundaries.ts";
import { clip } from "../lines.ts";
import type { Canvas, Style } from "../theme.ts";
import { marksOf } from "./match.ts";
import type { Menu, Suggestion } from "./menu.ts";

const POINTER = "› ";
const GAP = 2;
const MAX_LABEL = 30;
const MIN_DESCRIPTION = 12;

/** The rows around the selected one, with a count under them when there are more. */
export function listView<Row>(
  { rows, selected }: { rows: Row[]; selected?: number },
  maxRows: number,
  { theme, say }: Canvas,
  rowView: (row: Row, isSelected: boolean) => string,
): string[] {
  const room = rows.length > maxRows && maxRows > 1 ? maxRows - 1 : maxRows;
  const first = Math.max(0, Math.min((selected ?? 0) - Math.floor(room / 2), rows.length - room));
  const lines = rows.slice(first, first + room).map((row, index) => {
    const isSelected = first + index === selected;
    return (isSelected ? theme.accent(POINTER) : "  ") + rowView(row, isSelected);
  });
  const count = selected === undefined ? `${rows.length - room} more` : `${selected + 1} of ${rows.length}`;
  return room < maxRows ? [...lines, `  ${theme.muted(say(count))}`] : lines;
}

export function menuView(menu: Menu, maxRows: number, canvas: Canvas): string[] {
  const { theme } = canvas;
  const width = canvas.width - POINTER.length;
  const column = columnOf(menu);
  return listView({ rows: menu.suggestions, selected: menu.selected }, maxRows, canvas, (row, isSelected) => {
    const whole = labelOf(menu, row);
    const label = menu.kind === "command" ? clip(whole, width) : clipStart(whole, width);
    const nameStart = menu.kind === "command" || row.description ? 0 : label.lastIndexOf("/", label.length - 2) + 1;
    const marks = marksOf(menu.query, label);
    const [name, folder] = isSelected ? [theme.accent, theme.accent] : [String, theme.muted];
    const marked: Style = (text) => theme.strong(name(text));
    const shown = styled(label, (index) => (marks.has(index) ? marked : index < nameStart ? folder : name));
    const padding = Math.max(0, column - stringWidth(label)) + GAP;
    const room = width - stringWidth(label) - padding;
    if (!row.description || room < MIN_DESCRIPTION) return shown;
    return shown + " ".repeat(padding) + detailView(row, isSelected, room, canvas);
  });
}

/** Taken from every suggestion, so that the descriptions stand still while the list scrolls. */
function columnOf(menu: Menu): number {
  const names = menu.suggestions.filter(({ description }) => description).map((row) => labelOf(menu, row));
  return Math.min(MAX_LABEL, Math.max(0, ...names.map((name) => stringWidth(name))));
}

function labelOf({ kind }: Menu, { name, alias }: Suggestion): string {
  return printable(kind === "command" ? `/${name}${alias ? ` (${alias})` : ""}` : name).normalize();
}

/** The selected row also shows its arguments, where there is room. */
function detailView(row: Suggestion, isSelected: boolean, room: number, { theme, say }: Canvas): string {
  const description = printable(row.origin ? (row.description ?? "") : say(row.description ?? ""));
  const note = printable(
    [isSelected && row.hint && say(row.hint), row.origin && `(${row.origin})`].filter(Boolean).join("  "),
  );
  const noteRoom = Math.max(Math.floor(room / 3), room - stringWidth(description) - GAP);
  const aside = note && noteRoom >= MIN_DESCRIPTION ? " ".repeat(GAP) + clip(note, noteRoom) : "";
  const text = clip(description, room - stringWidth(aside));
  return isSelected ? text + theme.muted(aside) : theme.muted(text + aside);
}

/** The end of a path says the most. */
function clipStart(text: string, width: number): string {
  let excess = stringWidth(text) - width;
  if (excess <= 0) return text;
  for (const { segment, index } of graphemesOf(text)) {
    if (excess < 0) return `…${text.slice(index)}`;
    excess -= stringWidth(segment);
  }
  return "…";
}

function styled(text: string, styleAt: (index: number) => Style): string {
  const runs: { style: Style; text: string }[] = [];
  for (const { segment, index } of graphemesOf(text)) {
    const [last, style] = [runs.at(-1), styleAt(index)];
    if (last?.style === style) last.text += segment;
    else runs.push({ style, text: segment });
  }
  return runs.map(({ style, text }) => style(text)).join("");
}
