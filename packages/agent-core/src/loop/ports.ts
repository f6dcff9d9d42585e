import type { ApprovalAnswer, ApprovalRequest, Approver } from "../model/approval.ts";
import type { AgentEvent, TurnEnd } from "../model/events.ts";
import type { AssistantMessage, ToolCall } from "../model/messages.ts";
import type { Model, ModelRequest } from "../model/model.ts";
import type { ToolResult } from "../model/tool-result.ts";

export interface ContextPort {
  /** Adds whatever is new to the history, and gives the request that follows from it. */
  nextRequest(signal: AbortSignal): Promise<ModelRequest>;
  record(reply: AssistantMessage, durationMs: number): void;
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
  emit(event: AgentEvent): void;
}
