import type { ApprovalAnswer, ApprovalRequest, Approver } from "../model/approval.ts";
import type { AgentEvent, Limit, TurnEnd } from "../model/events.ts";
import type { AssistantMessage, ToolCall } from "../model/messages.ts";
import type { Model, ModelRequest } from "../model/model.ts";
import type { ToolResult } from "../model/tool-result.ts";

/** How the prose of a reply comes out as it is written: for good, as a draft that may be taken back, or not at all. */
export type Streaming = "open" | "draft" | "held";

export interface ContextPort {
  /**
   * Adds whatever is new to the history, and gives the request that follows from it, or none if nothing is left to
   * answer. With `limit`, it is the last.
   */
  nextRequest(signal: AbortSignal, limit?: Limit): Promise<ModelRequest | undefined>;
  /** Asked before each reply. By default, `open`. */
  streaming?(): Streaming;
  /** Gives the reply as everybody is to see it. */
  record(reply: AssistantMessage, durationMs: number): AssistantMessage;
  /** The provider found the request too long. Says whether the next one will be shorter. */
  shrink(signal: AbortSignal): Promise<boolean>;
  /** The model has finished. Says whether there is more for it to do all the same. */
  hasMore(reply: AssistantMessage, signal: AbortSignal): Promise<boolean>;
}

/** A call that has been decided. */
export type Decided = { call: ToolCall; subject: string } & (
  | { verdict: "run"; run(signal: AbortSignal, progress: (text: string) => void): Promise<ToolResult> }
  | { verdict: "refuse"; result: ToolResult }
);

export type Review = Decided | { verdict: "ask"; request: ApprovalRequest; decide(answer: ApprovalAnswer): Decided };

/** A bad call is a refusal or an error result, never a throw. */
export interface ToolPort {
  isReadOnly(call: ToolCall): boolean;
  review(call: ToolCall, signal: AbortSignal): Promise<Review>;
  /** Called exactly once for each call of a recorded reply, whether it ran or not. */
  record(result: ToolResult): void;
}

export interface MemoryPort {
  turnFinished(end: TurnEnd): Promise<void> | void;
}

export interface Ports {
  model: Model;
  context: ContextPort;
  tools: ToolPort;
  approve: Approver;
  memory: MemoryPort;
  /** The limit that the turn has reached, if any. Asked before each request. */
  limit(): Limit | undefined;
  emit(event: AgentEvent): void;
}
