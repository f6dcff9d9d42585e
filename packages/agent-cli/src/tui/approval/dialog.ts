import type { ApprovalAnswer, ApprovalRequest } from "@haru/agent-sdk";
import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";

export interface Choice {
  id: "yes" | "acceptEdits" | "no" | "comment";
  label: string;
  /** Its letter, then the same key with Shift and under the Korean layout. */
  keys: string[];
}

const CHOICES: Choice[] = [
  { id: "yes", label: "Yes", keys: ["y", "Y", "ㅛ"] },
  { id: "acceptEdits", label: "Yes, and accept edits for this session", keys: ["a", "A", "ㅁ"] },
  { id: "no", label: "No", keys: ["n", "N", "ㅜ"] },
  { id: "comment", label: "No, with a comment", keys: ["c", "C", "ㅊ"] },
];

export interface Dialog {
  request: ApprovalRequest;
  choices: Choice[];
  /** What Enter picks. */
  selected?: number;
  /** Set while a comment is being written. */
  comment?: Editor;
}

export type DialogStep =
  | { type: "open"; dialog: Dialog }
  | { type: "answered"; answer: ApprovalAnswer; acceptEdits?: boolean }
  /** The key means nothing here, so it belongs to the draft. */
  | { type: "ignored" };

/** With a draft waiting, Enter may be meant for it, so nothing starts out selected. */
export function openDialog(request: ApprovalRequest, hasDraft: boolean): Dialog {
  const choices = CHOICES.filter((choice) => choice.id !== "acceptEdits" || request.isPlainEdit);
  return { request, choices, selected: hasDraft ? undefined : 0 };
}

export function stepDialog(dialog: Dialog, key: Key): DialogStep {
  if (dialog.comment) return stepComment(dialog, dialog.comment, key);
  const { choices, selected } = dialog;
  switch (key.name) {
    case "escape":
      return { type: "answered", answer: { allow: false } };
    case "up":
      return { type: "open", dialog: { ...dialog, selected: Math.max(0, (selected ?? 0) - 1) } };
    case "down":
      return { type: "open", dialog: { ...dialog, selected: Math.min(choices.length - 1, (selected ?? -1) + 1) } };
    case "enter":
      return pick(dialog, choices[selected ?? -1]);
    case "text": {
      const isPressed = (choice: Choice, index: number): boolean =>
        [...choice.keys, String(index + 1)].includes(key.text ?? "");
      return pick(dialog, choices.find(isPressed));
    }
    default:
      return { type: "ignored" };
  }
}

function pick(dialog: Dialog, choice: Choice | undefined): DialogStep {
  if (!choice) return { type: "ignored" };
  if (choice.id === "comment") return { type: "open", dialog: { ...dialog, comment: EMPTY_EDITOR } };
  if (choice.id === "no") return { type: "answered", answer: { allow: false } };
  return { type: "answered", answer: { allow: true }, acceptEdits: choice.id === "acceptEdits" };
}

function stepComment(dialog: Dialog, comment: Editor, key: Key): DialogStep {
  if (key.name === "enter") {
    return { type: "answered", answer: { allow: false, comment: comment.text.trim() || undefined } };
  }
  return { type: "open", dialog: { ...dialog, comment: key.name === "escape" ? undefined : edit(comment, key) } };
}
