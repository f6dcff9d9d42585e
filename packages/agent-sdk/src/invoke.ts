import { randomUUID } from "node:crypto";
import type { JsonObject, ToolCall, ToolResult } from "@haru/agent-core";
import type { Approval } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";

export interface Invocation {
  name: string;
  input: JsonObject;
  approval: Approval;
  /** From `ownCallId`, for a caller that has to know it beforehand. */
  id?: string;
}

export function ownCallId(): string {
  return `own-${randomUUID()}`;
}

/** Whether the user or a program made the call, and not a model. */
export function isOwnCall(callId: string): boolean {
  return callId.startsWith("own-");
}

/** Passes a call that the model did not make through the gate. It is shown and recorded, but the model is not told. */
export async function invoke(
  agent: Agent,
  { name, input, approval, id = ownCallId() }: Invocation,
  signal: AbortSignal,
): Promise<ToolResult> {
  const asked: ToolCall = { type: "tool_call", id, name, input };
  const review = await agent.gate.review(asked, signal, approval);
  const decided =
    review.verdict === "ask"
      ? review.decide((await agent.approve?.(review.request, signal)) ?? { allow: false })
      : review;
  signal.throwIfAborted();

  const { call, subject } = decided;
  if (decided.verdict === "run") agent.emit({ type: "tool_start", call, subject });
  const result =
    decided.verdict === "run"
      ? await decided.run(signal, (text) => agent.emit({ type: "tool_output", callId: call.id, text }))
      : decided.result;
  agent.timeline.append({ type: "invocation", call, subject, ...result });
  agent.emit({ type: "tool_end", call, subject, result });
  return result;
}
