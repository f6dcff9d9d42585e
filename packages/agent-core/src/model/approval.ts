import type { JsonObject } from "./json.ts";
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
  /** The preview is what will be sent. Only a person who is shown all of it may allow the call. */
  isExact?: boolean;
  /** True when the `acceptEdits` mode would have allowed it. */
  isPlainEdit: boolean;
  /** The allow rules that "always" would save. Absent when no rule could spare the question. */
  always?: string[];
  /** Set when a subagent made the call. */
  agent?: AgentIdentity;
}

export interface AgentIdentity {
  id: string;
  /** Such as `Explore`. */
  type: string;
}

/** A refusal with a comment lets the model go on; one without ends the turn. */
export type ApprovalAnswer =
  /** `updatedInput` runs in place of the call's input, unless a deny rule covers it. */
  { allow: true; always?: boolean; updatedInput?: JsonObject } | { allow: false; comment?: string };

/** Asked one request at a time. Once `signal` aborts, the answer is no longer awaited. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalAnswer>;

/** A choice that haru itself puts to the user, such as where to rewind to. */
export interface Question {
  title: string;
  /** Lines to show in full before the options. */
  details?: string[];
  /** A quoted label is somebody else's words, which an interface must not translate. */
  options: { label: string; hint?: string; isQuoted?: boolean }[];
  /** The same, of the title. */
  isQuoted?: boolean;
  /** The option that is in effect now. */
  current?: number;
}

/** Gives the index of the chosen option, or undefined if the user backed out. */
export type Chooser = (question: Question, signal: AbortSignal) => Promise<number | undefined>;

/** A question that can be answered in the user's own words. Without options, it is a text field. */
export interface OpenQuestion extends Question {
  /** Several options may be chosen. */
  multiple?: boolean;
  /** What is typed is hidden, and kept out of the history. */
  isSecret?: boolean;
  /** It follows at once on what the user typed, so the next keys are meant for it. */
  isExpected?: boolean;
  /** The text that the field starts with. */
  initial?: string;
}

/** Gives the chosen labels and whatever was typed, or undefined if the user backed out. */
export type Asker = (question: OpenQuestion, signal: AbortSignal) => Promise<string[] | undefined>;
