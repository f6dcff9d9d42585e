import type { ToolCall } from "./messages.ts";
import type { ToolDetails } from "./tool-result.ts";

export interface ApprovalRequest {
  call: ToolCall;
  /** What the call acts on: the whole command, a path, a pattern. */
  subject: string;
  /** Why it needs approval. */
  reason: string;
  /** The diff that the call would make, or the plan that it proposes. */
  preview?: ToolDetails;
  /** True when the `acceptEdits` mode would have allowed it. */
  isPlainEdit: boolean;
  /** The allow rules that "always" would save. Absent when no rule could spare the question. */
  always?: string[];
}

/** A refusal with a comment lets the model go on; one without ends the turn. */
export type ApprovalAnswer = { allow: true; always?: boolean } | { allow: false; comment?: string };

/** Asked one request at a time. Once `signal` aborts, the answer is no longer awaited. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalAnswer>;

/** A choice that haru itself puts to the user, such as where to rewind to. */
export interface Question {
  title: string;
  /** Lines to show in full before the options. */
  details?: string[];
  options: { label: string; hint?: string }[];
}

/** Gives the index of the chosen option, or undefined if the user backed out. */
export type Chooser = (question: Question, signal: AbortSignal) => Promise<number | undefined>;
