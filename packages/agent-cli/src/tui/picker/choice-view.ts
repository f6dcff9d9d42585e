import { helpView, type OptionList, optionsView } from "../dialog/options-view.ts";
import { editorView, type Panel, stack } from "../input/editor-view.ts";
import type { Canvas } from "../theme.ts";
import { isNumbered, type Picker } from "./choice.ts";

/** The filter and the options, within `maxRows`. */
export function pickerView(picker: Picker, maxRows: number, canvas: Canvas): Panel {
  const { theme, say } = canvas;
  const { filter, matches, selected = 0 } = picker;
  const isShort = isNumbered(picker);
  const field = filter && !isShort ? editorView(filter, say("Type to filter"), 1, canvas, "/ ") : { lines: [] };
  const place = isShort || matches.length === 0 ? [] : [`${selected + 1} of ${matches.length}`];
  const help = helpView(["↑↓ move", "enter chooses", "esc backs out", ...place], canvas);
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
      const { label = "", hint } = question.options[matches[row] ?? -1] ?? {};
      return { label: say(label), hint: hint && say(hint) };
    },
    markAt: (row) =>
      (isNumbered(picker) ? `${theme.muted(String(row + 1))} ${hasCurrent ? "" : " "}` : "") +
      (hasCurrent ? tick(row) : ""),
  };
}
