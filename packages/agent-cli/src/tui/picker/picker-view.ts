import type { Question } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { editorView, type Panel, stack } from "../input/editor-view.ts";
import { clip, cutOffView, fold, hang, reveal, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { isNumbered, type Picker } from "./picker.ts";

const MAX_OPTION_ROWS = 12;

/** A question's title and details. They are printed into the scrollback, where any length can be read. */
export function questionView({ title, details = [] }: Question, { width, theme }: Canvas): string[] {
  const body = details.flatMap((detail) => reveal(detail).split("\n")).flatMap((line) => detailLines(line, width));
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

/** An indented line is a command or a path, in which every space counts. */
function detailLines(line: string, width: number): string[] {
  return /^\s/.test(line) ? hang("  ", fold(line.replace(/^ {1,2}/, ""), width - 2)) : wrap(line, width);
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
  const [label, hint] = [oneLine(option?.label), oneLine(option?.hint)];
  const styled = (name: string, note: string): string =>
    (isSelected ? theme.accent(name) : name) + (note && `  ${theme.muted(note)}`);
  const whole = wrap(styled(clip(label, room * (maxRows + 1)), hint), room);
  if (whole.length <= maxRows) return hang(marker, whole);
  const note = clip(hint, Math.floor(room / 2));
  const rest = room - (note ? stringWidth(note) + 2 : 0);
  return hang(marker, fold(styled(clip(label, (room - 1) * (maxRows - 1) + rest), note), room));
}

function oneLine(text = ""): string {
  return reveal(text).replace(/[\n\t]/g, " ");
}

function helpView(picker: Picker, { width, theme }: Canvas): string[] {
  const { matches, selected = 0 } = picker;
  const place = isNumbered(picker) || matches.length === 0 ? "" : ` · ${selected + 1} of ${matches.length}`;
  return hang("  ", wrap(theme.muted(`↑↓ move · enter chooses · esc backs out${place}`), width - 2));
}
