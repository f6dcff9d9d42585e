import { editorView } from "../input/editor-view.ts";
import { type Panel, stack } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import { type Form, isInField } from "./form.ts";
import { keyHintsView, type OptionList, optionsView } from "./options-view.ts";
import { MAX_NUMBERED } from "./step.ts";

const FIELD_ROWS = 3;

/** The options and the field, within `maxRows`. */
export function formView(form: Form, maxRows: number, canvas: Canvas): Panel {
  const field = fieldView(form, canvas);
  const help = keyHintsView(helpOf(form), canvas);
  const room = maxRows - field.lines.length - help.length;
  const options = form.question.options.length > 0 ? optionsView(listOf(form, canvas), room, canvas) : [];
  return stack([{ lines: options }, field, { lines: help }]);
}

function listOf({ question, selected, ticked }: Form, { theme }: Canvas): OptionList {
  const box = (row: number): string => (ticked.includes(row) ? theme.good("[x] ") : theme.muted("[ ] "));
  return {
    count: question.options.length,
    selected,
    optionAt: (row) => question.options[row] ?? { label: "" },
    markAt: (row) => `${row < MAX_NUMBERED ? theme.muted(String(row + 1)) : " "}  ${question.multiple ? box(row) : ""}`,
  };
}

function fieldView(form: Form, canvas: Canvas): Panel {
  const { question, field } = form;
  const hasOptions = question.options.length > 0;
  const shown = question.isSecret ? { ...field, text: "•".repeat(field.text.length) } : field;
  const placeholder = hasOptions ? canvas.say("Or answer in your own words") : "";
  const box = hasOptions && question.multiple ? (field.text.trim() ? "[x] " : "[ ] ") : "";
  const marker = `${isInField(form) ? "❯" : " "} ${hasOptions ? "   " : ""}${box}`;
  const panel = editorView(shown, placeholder, FIELD_ROWS, canvas, marker);
  return isInField(form) ? panel : { lines: panel.lines };
}

function helpOf(form: Form): string[] {
  const { question, selected, field } = form;
  const { options, multiple, isSecret } = question;
  if (selected === undefined) return [...(options.length > 0 ? ["↑↓ move"] : []), "tab to write", "esc backs out"];
  if (options.length > 0) {
    return ["↑↓ move", ...(multiple && !isInField(form) ? ["space ticks"] : []), "enter answers", "esc backs out"];
  }
  return ["enter continues", "esc backs out", ...(isSecret && field.text ? [`${field.text.length} characters`] : [])];
}
