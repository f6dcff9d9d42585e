import type { AgentIdentity } from "./approval.ts";
import type { AssistantMessage, Content, ToolCall } from "./messages.ts";
import type { ModelError, ModelProgress } from "./model.ts";
import type { Receipt } from "./receipt.ts";
import type { ToolResult } from "./tool-result.ts";

export type LoopState =
  "idle" | "context" | "planning" | "policy" | "approval" | "tools" | "replan" | "response" | "memory" | "done";

export type Limit = "max_rounds" | "max_budget" | "repeating";

/** Why a turn ended. */
export type TurnEnd =
  | { reason: "completed" | "interrupted" | "declined" | "max_tokens" | "refusal" | Limit }
  /** A hook, a command or a full context stopped it, for the reason given. */
  | { reason: "stopped"; message: string }
  | { reason: "model_error"; error: ModelError }
  | { reason: "crashed"; message: string };

export type AgentEvent =
  | ModelProgress
  | { type: "state"; state: LoopState }
  /** A finished reply. It replaces the deltas that came before it. */
  | { type: "reply"; message: AssistantMessage }
  /** Sent as the call begins to run. A call that never runs has only `tool_end`. */
  | { type: "tool_start"; call: ToolCall; subject: string }
  | { type: "tool_output"; callId: string; text: string }
  | { type: "tool_end"; call: ToolCall; subject: string; result: ToolResult }
  /** A queued message has left the queue, and goes with the next request. */
  | { type: "delivered"; content: Content[] }
  /** An event of the subagent that the call `callId` started. Deeper subagents nest in the same way. */
  | { type: "subagent"; callId: string; agent: AgentIdentity; event: AgentEvent }
  | { type: "receipt"; receipt: Receipt }
  /** What a program says in the model's place, such as the result of the call `callId`. */
  | { type: "answer"; text: string; callId?: string }
  /** What a slow command is doing. Each replaces the one before. */
  | { type: "progress"; text: string }
  /** Something outside the conversation changed: a setting, the commands, a server or a background job. */
  | { type: "changed" }
  | { type: "turn_end"; end: TurnEnd };

/** Thrown by a port to end the turn as `stopped`. Its message is for the user. */
export class Halt extends Error {}
