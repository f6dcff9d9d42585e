import { headOf, type Question, reveal } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { clip, hang, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";

export type Option = Question["options"][number];

/** Only the rows in view are asked for, so a list of any length costs the same. */
export interface OptionList {
  count: number;
  selected: number | undefined;
  optionAt(row: number): Option;
  /** What stands between the pointer and the label, such as a number. */
  markAt(row: number): string;
}

const MAX_ROWS = 12;
/** Hints line up by this many rows from the top. */
const MEASURED_ROWS = 40;
const MIN_HINT_WIDTH = 16;
const GAP = "  ";

/** A list that is too tall keeps one row for each option, and spells out the selected one. */
export function optionsView(list: OptionList, maxRows: number, canvas: Canvas): string[] {
  const { count, selected = 0 } = list;
  const room = Math.max(1, Math.min(MAX_ROWS, maxRows));
  const column = hintColumn(list, canvas.width);
  const view = (row: number, rows: number): string[] => optionView(list, row, column, rows, canvas);
  if (count <= room) {
    const whole = Array.from({ length: count }, (_, row) => view(row, room + 1)).flat();
    if (whole.length <= room) return whole;
  }
  const focus = Math.min(selected, count - 1);
  const current = view(focus, room);
  const shown = Math.min(count, room - current.length + 1);
  const first = Math.max(0, Math.min(focus - Math.floor(shown / 2), count - shown));
  return Array.from({ length: shown }, (_, at) => (first + at === focus ? current : view(first + at, 1))).flat();
}

/** Each phrase is kept on one line. */
export function keyHintsView(phrases: string[], { width, theme, say }: Canvas): string[] {
  const lines: string[] = [];
  for (const phrase of phrases.map((english) => clip(say(english), width - 2))) {
    const joined = `${lines.at(-1)} · ${phrase}`;
    if (lines.length > 0 && stringWidth(joined) <= width - 2) lines[lines.length - 1] = joined;
    else lines.push(phrase);
  }
  return lines.map((line) => `  ${theme.muted(line)}`);
}

function hintColumn({ count, optionAt }: OptionList, width: number): number {
  const options = Array.from({ length: Math.min(count, MEASURED_ROWS) }, (_, row) => optionAt(row));
  const widths = options.map(({ label, hint }) => (hint ? stringWidth(oneLine(headOf(label, width))) : 0));
  return Math.min(Math.max(0, ...widths), Math.floor(width * 0.55));
}

function optionView(list: OptionList, row: number, column: number, maxRows: number, canvas: Canvas): string[] {
  const { theme } = canvas;
  const isSelected = row === list.selected;
  const marker = `${isSelected ? theme.accent("❯") : " "} ${list.markAt(row)}`;
  const room = canvas.width - stringWidth(marker);
  const option = list.optionAt(row);
  const [label, hint] = [clip(oneLine(option.label), room * (maxRows + 1)), oneLine(option.hint)];
  const paint = (text: string): string => (isSelected ? theme.accent(text) : text);
  const beside = (name: string, notes: string[]): string[] =>
    hang(
      paint(name) + " ".repeat(Math.max(0, column - stringWidth(name))) + GAP,
      notes.map((note) => theme.muted(note)),
    );
  const hintRoom = (name: string): number => room - Math.max(column, stringWidth(name)) - GAP.length;

  if (hint && hintRoom(label) >= Math.min(MIN_HINT_WIDTH, stringWidth(hint))) {
    return hang(marker, beside(label, within(hint, hintRoom(label), maxRows)));
  }
  if (hint && maxRows === 1) {
    // In a narrow window the label comes first, for it is what tells the options apart.
    const name = clip(label, room - GAP.length - Math.min(stringWidth(hint), Math.floor(room / 3)));
    const hasRoom = Math.floor(room / 3) >= MIN_HINT_WIDTH && hintRoom(name) > 1;
    return hang(marker, hasRoom ? beside(name, [clip(hint, hintRoom(name))]) : [paint(clip(label, room))]);
  }
  const names = within(label, room, hint ? maxRows - 1 : maxRows);
  const notes = hint ? within(hint, room, maxRows - names.length) : [];
  return hang(marker, [...names.map(paint), ...notes.map((note) => theme.muted(note))]);
}

/** Wraps plain text, and ends it with an ellipsis if it has too many rows. */
function within(text: string, width: number, maxRows: number): string[] {
  if (maxRows === 1) return [clip(text, width)];
  const lines = wrap(clip(text, width * (maxRows + 1)), width);
  if (lines.length <= maxRows) return lines;
  return [...lines.slice(0, maxRows - 1), clip(lines.slice(maxRows - 1).join(" "), width)];
}

function oneLine(text = ""): string {
  return reveal(text).replace(/[\n\t]/g, " ");
}
