import type { ApprovalAnswer, ApprovalRequest } from "@haru/agent-sdk";
import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";

export interface Choice {
  id: "yes" | "acceptEdits" | "always" | "no" | "comment";
  label: string;
  /** Its letter, then the same key with Shift and under the Korean layout. */
  keys: string[];
}

const KEYS: Record<Choice["id"], string[]> = {
  yes: ["y", "Y", "ㅛ"],
  acceptEdits: ["a", "A", "ㅁ"],
  // A saved rule lasts, so its key is one that no message begins with.
  always: ["+"],
  no: ["n", "N", "ㅜ"],
  comment: ["c", "C", "ㅊ"],
};

const [MAX_INLINE_RULES, MAX_INLINE_LENGTH] = [3, 120];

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
  const choices = choicesFor(request);
  return { request, choices, selected: hasDraft ? undefined : 0 };
}

/** Whether the rules that "always" saves are too long to sit under the choice, and so are printed with the proposal. */
export function hasLongRules({ always = [] }: ApprovalRequest): boolean {
  return always.length > MAX_INLINE_RULES || always.join("").length > MAX_INLINE_LENGTH || always.join().includes("\n");
}

function choicesFor(request: ApprovalRequest): Choice[] {
  const choice = (id: Choice["id"], label: string): Choice => ({ id, label, keys: KEYS[id] });
  if (request.preview?.type === "plan") {
    return [
      choice("yes", "Approve"),
      choice("acceptEdits", "Approve, and accept edits for this session"),
      choice("comment", "Keep planning, with a comment"),
      choice("no", "Stop here"),
    ];
  }
  const always = hasLongRules(request) ? "Yes, and always allow the rules above" : "Yes, and always allow:";
  return [
    choice("yes", "Yes"),
    ...(request.isPlainEdit ? [choice("acceptEdits", "Yes, and accept edits for this session")] : []),
    ...(request.always?.length ? [choice("always", always)] : []),
    choice("no", "No"),
    choice("comment", "No, with a comment"),
  ];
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
  if (choice.id === "always") return { type: "answered", answer: { allow: true, always: true } };
  if (choice.id === "no") return { type: "answered", answer: { allow: false } };
  return { type: "answered", answer: { allow: true }, acceptEdits: choice.id === "acceptEdits" };
}

function stepComment(dialog: Dialog, comment: Editor, key: Key): DialogStep {
  if (key.name === "enter") {
    return { type: "answered", answer: { allow: false, comment: comment.text.trim() || undefined } };
  }
  return { type: "open", dialog: { ...dialog, comment: key.name === "escape" ? undefined : edit(comment, key) } };
}
