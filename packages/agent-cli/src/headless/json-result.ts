import { randomUUID } from "node:crypto";
import {
  describeTurnEnd,
  type JsonObject,
  type ModelInfo,
  modelName,
  type TurnEnd,
  type TurnResult,
  turnResult,
} from "@haru/agent-sdk";

const STOP_REASONS: Partial<Record<TurnEnd["reason"], string>> = {
  completed: "end_turn",
  max_tokens: "max_tokens",
  refusal: "refusal",
};

const ERROR_SUBTYPES: Partial<Record<TurnEnd["reason"], string>> = {
  max_rounds: "error_max_turns",
  max_budget: "error_max_budget_usd",
};

/** Claude Code's result record, so that scripts written for it keep working. */
export function jsonResult(result: TurnResult, session?: { id: string; model: ModelInfo }): object {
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
    summary: { files: result.summary.files, commands: result.summary.commands },
    session_id: session?.id ?? null,
    uuid: randomUUID(),
  };
}

/** The record of a run that failed before it had a session. */
export function jsonFailure(message: string): object {
  const end: TurnEnd = { reason: "crashed", message };
  return { ...jsonResult(turnResult([], end, 0)), errors: [message] };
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
      const subtype = ERROR_SUBTYPES[end.reason] ?? "error_during_execution";
      const isAnswered = end.reason === "max_rounds" || end.reason === "repeating";
      return { subtype, errors: [describeTurnEnd(end) ?? end.reason], ...(isAnswered && { result: text }) };
    }
  }
}

function modelUsage({ usageByModel }: TurnResult, current: ModelInfo): JsonObject {
  const rows = Object.entries(usageByModel).map(([name, usage]) => [
    name.slice(name.indexOf("/") + 1),
    {
      inputTokens: usage.input,
      outputTokens: usage.output,
      cacheReadInputTokens: usage.cacheRead,
      cacheCreationInputTokens: usage.cacheWrite,
      webSearchRequests: 0,
      costUSD: usage.costUsd,
      ...(name === modelName(current) && { contextWindow: current.contextWindow, maxOutputTokens: current.maxOutput }),
    },
  ]);
  return Object.fromEntries(rows);
}
