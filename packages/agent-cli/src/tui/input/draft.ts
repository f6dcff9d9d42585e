import { type Editor, EMPTY_EDITOR, edit, withText } from "./editor.ts";
import type { Key } from "./keys.ts";

/** The message being written, between the ones that Up and Down reach. */
export interface Draft {
  editor: Editor;
  /** Oldest first. */
  history: string[];
  /** Set while an earlier message is shown: its place in `history`, and the text to come back to. */
  recalled?: { index: number; unsent: string };
}

export const EMPTY_DRAFT: Draft = { editor: EMPTY_EDITOR, history: [] };

const HISTORY_STEPS: Record<string, number> = { up: -1, "ctrl+p": -1, down: 1, "ctrl+n": 1 };

export function typeInto(draft: Draft, key: Key): { draft: Draft; submitted?: string } {
  if (key.name === "enter") return enter(draft);
  const editor = edit(draft.editor, key);
  const step = HISTORY_STEPS[key.name];
  return { draft: step && editor === draft.editor ? recall(draft, step) : { ...draft, editor } };
}

/** Empties the draft. Up brings the text back. */
export function clearDraft({ editor, history }: Draft): Draft {
  const isNew = editor.text.trim() !== "" && editor.text !== history.at(-1);
  return { editor: withText(editor, ""), history: isNew ? [...history, editor.text] : history };
}

export function prependTo(draft: Draft, messages: string[]): Draft {
  if (messages.length === 0) return draft;
  const text = [...messages, draft.editor.text].filter(Boolean).join("\n");
  return { ...draft, editor: withText(draft.editor, text) };
}

function enter(draft: Draft): { draft: Draft; submitted?: string } {
  const { text, caret } = draft.editor;
  if (text[caret - 1] === "\\") {
    return { draft: { ...draft, editor: edit(edit(draft.editor, { name: "backspace" }), { name: "ctrl+j" }) } };
  }
  return text.trim() ? { draft: clearDraft(draft), submitted: text } : { draft };
}

function recall(draft: Draft, step: number): Draft {
  const { editor, history, recalled } = draft;
  const index = (recalled?.index ?? history.length) + step;
  const unsent = recalled?.unsent ?? editor.text;
  if (recalled && index === history.length) return { history, editor: withText(editor, unsent) };
  const text = history[index];
  return text === undefined ? draft : { history, editor: withText(editor, text), recalled: { index, unsent } };
}
