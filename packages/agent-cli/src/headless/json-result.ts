import { randomUUID } from "node:crypto";
import {
  describeTurnEnd,
  type JsonObject,
  type ModelInfo,
  NO_USAGE,
  type TurnEnd,
  type TurnResult,
} from "@haru/agent-sdk";

const STOP_REASONS: Partial<Record<TurnEnd["reason"], string>> = {
  completed: "end_turn",
  max_tokens: "max_tokens",
  refusal: "refusal",
  max_rounds: "tool_use",
};

/** Claude Code's result record, so that scripts written for it keep working. */
export function jsonResult(result: TurnResult, session?: { id: string; model: ModelInfo }): JsonObject {
  const { end, usage } = result;
  return {
    type: "result",
    ...outcome(result),
    is_error: end.reason !== "completed",
    stop_reason: STOP_REASONS[end.reason] ?? null,
    duration_ms: result.durationMs,
    duration_api_ms: result.modelDurationMs,
    num_turns: result.rounds,
    total_cost_usd: usage.costUsd,
    usage: {
      input_tokens: usage.input,
      output_tokens: usage.output,
      cache_creation_input_tokens: usage.cacheWrite,
      cache_read_input_tokens: usage.cacheRead,
    },
    modelUsage: session ? modelUsage(result, session.model) : {},
    permission_denials: result.denials.map((call) => ({
      tool_name: call.name,
      tool_use_id: call.id,
      tool_input: call.input,
    })),
    session_id: session?.id ?? null,
    uuid: randomUUID(),
  };
}

/** The record of a run that failed before it had a session. */
export function jsonFailure(message: string): JsonObject {
  const end: TurnEnd = { reason: "crashed", message };
  const nothing = { end, text: "", rounds: 0, usage: NO_USAGE, denials: [], durationMs: 0, modelDurationMs: 0 };
  return { ...jsonResult(nothing), errors: [message] };
}

function outcome({ end, text }: TurnResult): JsonObject {
  switch (end.reason) {
    case "completed":
    case "max_tokens":
    case "refusal":
      return { subtype: "success", result: text };
    // Claude Code, too, reports a failed request as `success` with `is_error` set.
    case "model_error":
      return { subtype: "success", result: end.error.message, api_error_status: end.error.status ?? null };
    default: {
      const subtype = end.reason === "max_rounds" ? "error_max_turns" : "error_during_execution";
      return { subtype, errors: [describeTurnEnd(end) ?? end.reason] };
    }
  }
}

function modelUsage({ usage }: TurnResult, model: ModelInfo): JsonObject {
  return {
    [model.id]: {
      inputTokens: usage.input,
      outputTokens: usage.output,
      cacheReadInputTokens: usage.cacheRead,
      cacheCreationInputTokens: usage.cacheWrite,
      webSearchRequests: 0,
      costUSD: usage.costUsd,
      contextWindow: model.contextWindow,
      maxOutputTokens: model.maxOutput,
    },
  };
}
