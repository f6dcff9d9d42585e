import type { ApprovalAnswer, ApprovalRequest } from "@haru/agent-sdk";
import { IGNORED, movedRow, numberedRow, type Step, shortcutOf } from "../dialog/step.ts";
import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";

export interface Choice {
  id: "yes" | "acceptEdits" | "always" | "no" | "comment";
  label: string;
  key: string;
}

// A saved rule lasts, so its key is one that no message begins with.
const KEYS: Record<Choice["id"], string> = { yes: "y", acceptEdits: "a", always: "+", no: "n", comment: "c" };
const [MAX_INLINE_RULES, MAX_INLINE_LENGTH] = [3, 120];

export interface Approval {
  type: "approval";
  request: ApprovalRequest;
  choices: Choice[];
  /** What Enter picks. */
  selected?: number;
  /** Set while a comment is being written. */
  comment?: Editor;
}

export interface Verdict {
  answer: ApprovalAnswer;
  acceptsEdits?: boolean;
}

export const REFUSED: Verdict = { answer: { allow: false } };

/** With a draft waiting, Enter may be meant for it, so nothing starts out selected. */
export function openApproval(request: ApprovalRequest, hasDraft: boolean): Approval {
  return { type: "approval", request, choices: choicesFor(request), selected: hasDraft ? undefined : 0 };
}

/** Whether the rules that "always" saves are too long to sit under the choice, and so are printed with the proposal. */
export function hasLongRules({ always = [] }: ApprovalRequest): boolean {
  return always.length > MAX_INLINE_RULES || always.join("").length > MAX_INLINE_LENGTH || always.join().includes("\n");
}

function choicesFor(request: ApprovalRequest): Choice[] {
  const choice = (id: Choice["id"], label: string): Choice => ({ id, label, key: KEYS[id] });
  if (request.preview?.type === "plan") {
    return [
      choice("yes", "Approve"),
      choice("acceptEdits", "Approve, and accept edits for this session"),
      choice("no", "Stop here"),
      choice("comment", "Keep planning, with a comment"),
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

export function stepApproval(approval: Approval, key: Key): Step<Approval, Verdict> {
  if (approval.comment) return stepComment(approval, approval.comment, key);
  if (key.name === "escape") return { type: "answered", answer: REFUSED };
  const { choices, selected } = approval;
  const moved = movedRow(key, selected, choices.length);
  if (moved !== undefined) return { type: "open", state: { ...approval, selected: moved } };
  switch (choices[pickedRow(approval, key) ?? -1]?.id) {
    case "yes":
      return { type: "answered", answer: { answer: { allow: true } } };
    case "acceptEdits":
      return { type: "answered", answer: { answer: { allow: true }, acceptsEdits: true } };
    case "always":
      return { type: "answered", answer: { answer: { allow: true, always: true } } };
    case "no":
      return { type: "answered", answer: REFUSED };
    case "comment":
      return { type: "open", state: { ...approval, selected: choices.length - 1, comment: EMPTY_EDITOR } };
    default:
      return IGNORED;
  }
}

function pickedRow(approval: Approval, key: Key): number | undefined {
  const { choices, selected } = approval;
  if (key.name === "enter") return selected;
  const letter = key.name === "tab" ? KEYS.comment : shortcutOf(key);
  const numbered = numberedChoices(approval);
  const id = numbered[numberedRow(key, numbered.length) ?? -1];
  return choices.findIndex((choice) => choice.id === id || choice.key === letter);
}

/** Digits are not shown. They serve fingers that know Claude Code, where 3 refuses and never saves a rule. */
function numberedChoices({ request, choices }: Approval): Choice["id"][] {
  if (request.preview?.type === "plan") return ["yes"];
  return ["yes", choices[1]?.id ?? "no", "no"];
}

function stepComment(approval: Approval, comment: Editor, key: Key): Step<Approval, Verdict> {
  if (key.name === "enter") {
    return { type: "answered", answer: { answer: { allow: false, comment: comment.text.trim() || undefined } } };
  }
  const isLeaving = key.name === "escape" || key.name === "tab";
  return { type: "open", state: { ...approval, comment: isLeaving ? undefined : edit(comment, key) } };
}
