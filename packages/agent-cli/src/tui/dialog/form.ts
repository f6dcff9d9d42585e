import type { OpenQuestion } from "@haru/agent-sdk";
import { type Editor, EMPTY_EDITOR, edit, withText } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";
import { editLine } from "./field.ts";
import { IGNORED, movedRow, numberedRow, type Step, shortcutOf } from "./step.ts";

/** An open question: its options, then a field for the user's own words. */
export interface Form {
  type: "form";
  question: OpenQuestion;
  /** The row after the last option is the field. Until a row is selected, typed text belongs to a draft. */
  selected?: number;
  ticked: number[];
  field: Editor;
}

type FormStep = Step<Form, string[] | undefined>;

export function openForm(question: OpenQuestion, isExpected: boolean): Form {
  const { current = 0, options, initial = "" } = question;
  // A secret must not land in the draft, where it could be sent.
  const selected = isExpected || question.isSecret ? (current in options ? current : 0) : undefined;
  return { type: "form", question, selected, ticked: [], field: withText(EMPTY_EDITOR, initial) };
}

export function isInField({ question, selected }: Form): boolean {
  return selected === question.options.length;
}

export function stepForm(form: Form, key: Key): FormStep {
  const { question, selected } = form;
  const fieldRow = question.options.length;
  if (key.name === "escape") return { type: "answered", answer: undefined };
  const moved = key.name === "tab" ? (isInField(form) ? 0 : fieldRow) : movedRow(key, selected, fieldRow + 1);
  if (moved !== undefined) return { type: "open", state: { ...form, selected: moved } };
  if (key.name === "enter") return selected === undefined ? IGNORED : submit(form, selected);
  if (isInField(form)) return write(form, key);

  const row = question.multiple && shortcutOf(key) === " " ? selected : numberedRow(key, fieldRow);
  if (row !== undefined) return question.multiple ? toggle(form, row) : submit(form, row);
  if (selected === undefined) return IGNORED;
  return key.text?.trim() ? write({ ...form, selected: fieldRow }, key) : { type: "open", state: form };
}

function write(form: Form, key: Key): FormStep {
  const isProse = form.question.options.length > 0;
  return { type: "open", state: { ...form, field: (isProse ? edit : editLine)(form.field, key) } };
}

function toggle(form: Form, row: number): FormStep {
  const ticked = form.ticked.includes(row) ? form.ticked.filter((other) => other !== row) : [...form.ticked, row];
  return { type: "open", state: { ...form, selected: row, ticked } };
}

/** With nothing ticked, the answer is the row that Enter was pressed on. */
function submit(form: Form, row: number): FormStep {
  const { options, multiple } = form.question;
  const typed = multiple || row === options.length ? form.field.text.trim() : "";
  const rows = form.ticked.length > 0 ? form.ticked : [row];
  const answer = [...options.filter((_, at) => rows.includes(at)).map(({ label }) => label), ...(typed ? [typed] : [])];
  return answer.length > 0 || options.length === 0 ? { type: "answered", answer } : { type: "open", state: form };
}
