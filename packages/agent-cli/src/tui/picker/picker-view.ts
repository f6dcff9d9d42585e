import { type Question, reveal } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { keyHintsView, type OptionList, optionsView } from "../dialog/options-view.ts";
import { editorView } from "../input/editor-view.ts";
import { fold, wrap } from "../lines.ts";
import { type Panel, stack } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import { isNumbered, type Picker } from "./picker.ts";

const CONTINUED = "    ";

/** A question's title and details. They are printed with the transcript, where any length can be read. */
export function questionView({ title, isQuoted, details = [] }: Question, { width, theme, say }: Canvas): string[] {
  const body = details.flatMap((detail) => detailLines(reveal(say(detail)), width));
  return [...wrap(theme.strong(reveal(isQuoted ? title : say(title))), width), ...body];
}

export function hasDetails(question: Question): boolean {
  return (question.details?.length ?? 0) > 0;
}

/** Continued lines are set in, so that no part of one detail can pass for another. */
function detailLines(detail: string, width: number): string[] {
  if (!/[\n\t]/.test(detail) && stringWidth(detail) <= width) return [detail];
  const [first = "", ...rest] = (/^\s|\s\s|\t/.test(detail) ? fold : wrap)(detail, width - CONTINUED.length);
  return [first, ...rest.map((line) => CONTINUED + line)];
}

/** The filter and the options, within `maxRows`. */
export function pickerView(picker: Picker, maxRows: number, canvas: Canvas): Panel {
  const { theme, say } = canvas;
  const { filter, matches, selected = 0 } = picker;
  const isShort = isNumbered(picker);
  const field = filter && !isShort ? editorView(filter, say("Type to filter"), 1, canvas, "/ ") : { lines: [] };
  const place = isShort || matches.length === 0 ? [] : [`${selected + 1} of ${matches.length}`];
  const help = keyHintsView(["↑↓ move", "enter chooses", "esc backs out", ...place], canvas);
  const options =
    matches.length === 0
      ? [theme.muted(`  ${say("Nothing matches.")}`)]
      : optionsView(listOf(picker, canvas), maxRows - field.lines.length - help.length, canvas);
  return stack([field, { lines: [...options, ...help] }]);
}

function listOf(picker: Picker, { theme, say }: Canvas): OptionList {
  const { question, matches, selected } = picker;
  const tick = (row: number): string => (matches[row] === question.current ? theme.good("✓ ") : "  ");
  const hasCurrent = (question.current ?? -1) in question.options;
  return {
    count: matches.length,
    selected,
    optionAt(row) {
      const { label = "", hint, isQuoted } = question.options[matches[row] ?? -1] ?? {};
      return { label: isQuoted ? label : say(label), hint: hint && say(hint) };
    },
    markAt: (row) =>
      (isNumbered(picker) ? `${theme.muted(String(row + 1))} ${hasCurrent ? "" : " "}` : "") +
      (hasCurrent ? tick(row) : ""),
  };
}
