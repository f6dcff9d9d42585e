import type { Question } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { editorView, type Panel, stack } from "../input/editor-view.ts";
import { clip, cutOffView, fold, hang, reveal, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { isNumbered, type Picker } from "./picker.ts";

const MAX_OPTION_ROWS = 12;
const CONTINUED = "    ";

/** A question's title and details. They are printed into the scrollback, where any length can be read. */
export function questionView({ title, details = [] }: Question, { width, theme }: Canvas): string[] {
  const body = details.flatMap((detail) => detailLines(reveal(detail), width));
  return [...wrap(theme.strong(reveal(title)), width), ...body];
}

export function hasDetails(question: Question): boolean {
  return (question.details?.length ?? 0) > 0;
}

/** The options, within `maxRows`. `isCutOff` says that the details begin above the window. */
export function pickerView(picker: Picker, isCutOff: boolean, maxRows: number, canvas: Canvas): Panel {
  const { question, filter } = picker;
  const title = hasDetails(question) && !isCutOff ? [] : questionView({ ...question, details: [] }, canvas);
  const head = stack([
    { lines: [...title, ...(isCutOff ? cutOffView(canvas) : [])] },
    filter && !isNumbered(picker) ? editorView(filter, "Type to filter", 1, canvas, "/ ") : { lines: [] },
  ]);
  const help = helpView(picker, canvas);
  const room = Math.max(1, Math.min(MAX_OPTION_ROWS, maxRows - head.lines.length - help.length));
  return stack([head, { lines: [...optionsView(picker, room, canvas), ...help] }]);
}

/** Continued lines are set in, so that no part of one detail can pass for another. */
function detailLines(detail: string, width: number): string[] {
  if (!/[\n\t]/.test(detail) && stringWidth(detail) <= width) return [detail];
  const [first = "", ...rest] = (/^\s|\s\s|\t/.test(detail) ? fold : wrap)(detail, width - CONTINUED.length);
  return [first, ...rest.map((line) => CONTINUED + line)];
}

/** A list that is too tall keeps one row for each option, and spells out the selected one. */
function optionsView(picker: Picker, room: number, canvas: Canvas): string[] {
  const { matches, selected = 0 } = picker;
  if (matches.length === 0) return [canvas.theme.muted("  Nothing matches.")];
  const view = (position: number, maxRows: number): string[] => optionView(picker, position, maxRows, canvas);
  if (matches.length <= room) {
    const whole = matches.flatMap((_, position) => view(position, room + 1));
    if (whole.length <= room) return whole;
  }
  const current = view(selected, room);
  const count = room - current.length + 1;
  const first = Math.max(0, Math.min(selected - Math.floor(count / 2), matches.length - count));
  const positions = [...matches.keys()].slice(first, first + count);
  return positions.flatMap((position) => (position === selected ? current : view(position, 1)));
}

function optionView(picker: Picker, position: number, maxRows: number, { width, theme }: Canvas): string[] {
  const option = picker.question.options[picker.matches[position] ?? -1];
  const isSelected = position === picker.selected;
  const number = isNumbered(picker) ? `${theme.muted(String(position + 1))}  ` : "";
  const marker = `${isSelected ? theme.accent("❯") : " "} ${number}`;
  const room = width - stringWidth(marker);
  const [name, hint] = [oneLine(option?.label), oneLine(option?.hint)];
  const label = hint ? name + " ".repeat(Math.max(0, hintColumn(picker.question, room) - stringWidth(name))) : name;
  const styled = (text: string, note: string): string =>
    (isSelected ? theme.accent(text) : text) + (note && `  ${theme.muted(note)}`);
  const whole = wrap(styled(clip(label, room * (maxRows + 1)), hint), room);
  if (whole.length <= maxRows) return hang(marker, whole);
  // The label comes first: a hint gets what is left, and at least a third.
  const note = clip(hint, Math.max(Math.floor(room / 3), room - stringWidth(label) - 2));
  const rest = room - (note ? stringWidth(note) + 2 : 0);
  return hang(marker, fold(styled(clip(label, (room - 1) * (maxRows - 1) + rest), note), room));
}

/** The hints of a short list line up, if each then still fits beside its label. */
function hintColumn({ options }: Question, room: number): number {
  if (options.length > MAX_OPTION_ROWS) return 0;
  const widest = (field: "label" | "hint"): number =>
    Math.max(...options.map((option) => (option.hint ? stringWidth(oneLine(option[field])) : 0)));
  return widest("label") + 2 + widest("hint") <= room ? widest("label") : 0;
}

function oneLine(text = ""): string {
  return reveal(text).replace(/[\n\t]/g, " ");
}

function helpView(picker: Picker, { width, theme }: Canvas): string[] {
  const { matches, selected = 0 } = picker;
  const place = isNumbered(picker) || matches.length === 0 ? "" : ` · ${selected + 1} of ${matches.length}`;
  return hang("  ", wrap(theme.muted(`↑↓ move · enter chooses · esc backs out${place}`), width - 2));
}
