import type { ToolCall } from "./messages.ts";
import type { ToolDetails } from "./tool-result.ts";

export interface ApprovalRequest {
  call: ToolCall;
  /** What the call acts on: the whole command, a path, a pattern. */
  subject: string;
  /** Why it needs approval. */
  reason: string;
  /** The diff that the call would make. */
  preview?: ToolDetails;
  /** True when the `acceptEdits` mode would have allowed it. */
  isPlainEdit: boolean;
}

/** A refusal with a comment lets the model go on; one without ends the turn. */
export type ApprovalAnswer = { allow: true } | { allow: false; comment?: string };

/** Asked one request at a time. Once `signal` aborts, the answer is no longer awaited. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalAnswer>;
