import type { Question } from "@haru/agent-sdk";
import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";

export interface Picker {
  question: Question;
  /** The options that pass the filter, as indexes into the question's. */
  matches: number[];
  /** What Enter picks, as an index into `matches`. */
  selected?: number;
  /** Absent when typed text belongs to a draft. */
  filter?: Editor;
}

export type PickerStep =
  | { type: "open"; picker: Picker }
  | { type: "answered"; answer: number | undefined }
  /** The key means nothing here, so it belongs to the draft. */
  | { type: "ignored" };

const MAX_NUMBERED = 9;
const MOVES: Record<string, number> = { up: -1, "ctrl+p": -1, down: 1, "ctrl+n": 1, pageup: -10, pagedown: 10 };

/** A question that the user did not expect starts with nothing selected, so that Enter alone answers nothing. */
export function openPicker(question: Question, isExpected: boolean): Picker {
  const matches = [...question.options.keys()];
  return isExpected ? { question, matches, selected: 0, filter: EMPTY_EDITOR } : { question, matches };
}

/** In a longer list, and after the first letter, a digit is part of the filter. */
export function isNumbered({ question, filter }: Picker): boolean {
  return question.options.length <= MAX_NUMBERED && !filter?.text;
}

export function stepPicker(picker: Picker, key: Key): PickerStep {
  const { matches, selected, filter } = picker;
  if (key.name === "escape") return { type: "answered", answer: undefined };
  const move = MOVES[key.name];
  if (move) {
    const target = selected === undefined ? 0 : selected + move;
    return { type: "open", picker: { ...picker, selected: Math.max(0, Math.min(matches.length - 1, target)) } };
  }
  const answer = matches[pickedBy(key, picker) ?? -1];
  if (answer !== undefined) return { type: "answered", answer };
  return filter ? { type: "open", picker: filtered(picker, edit(filter, key)) } : { type: "ignored" };
}

function pickedBy(key: Key, picker: Picker): number | undefined {
  if (key.name === "enter") return picker.selected;
  const isNumber = key.name === "text" && /^[1-9]$/.test(key.text ?? "") && isNumbered(picker);
  return isNumber ? Number(key.text) - 1 : undefined;
}

function filtered(picker: Picker, filter: Editor): Picker {
  if (filter.text === picker.filter?.text) return { ...picker, filter };
  const words = comparable(filter.text).split(/\s+/);
  const matches = picker.question.options.flatMap(({ label, hint = "" }, index) => {
    const text = comparable(`${label} ${hint}`);
    return words.every((word) => text.includes(word)) ? [index] : [];
  });
  return { ...picker, filter, matches, selected: 0 };
}

function comparable(text: string): string {
  return text.normalize("NFC").toLowerCase();
}
