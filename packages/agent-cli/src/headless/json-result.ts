import { randomUUID } from "node:crypto";
import {
  type AgentEvent,
  addUsage,
  describeTurnEnd,
  type JsonObject,
  NO_USAGE,
  type Receipt,
  type StructuredResult,
  setbacksOf,
  type TurnEnd,
  type TurnResult,
  turnResult,
  type Usage,
} from "@haru/agent-sdk";
import { isSearch, UsageTotals } from "./usage-totals.ts";

const STOP_REASONS: Partial<Record<TurnEnd["reason"], string>> = {
  completed: "end_turn",
  max_tokens: "max_tokens",
  refusal: "refusal",
};

const ERROR_SUBTYPES: Partial<Record<TurnEnd["reason"], string>> = {
  max_rounds: "error_max_turns",
  max_budget: "error_max_budget_usd",
};

const TERMINAL_REASONS: Partial<Record<TurnEnd["reason"], string>> = {
  completed: "completed",
  declined: "aborted_tools",
  max_rounds: "max_turns",
  max_budget: "budget_exhausted",
  model_error: "api_error",
};

/** Makes Claude Code's result record for each turn of a run, so that scripts written for it keep working. */
export class Results {
  readonly totals = new UsageTotals();
  /** Of the open turn's own replies. */
  #usage = NO_USAGE;
  #searches = 0;
  #isInCalls = false;

  note(event: AgentEvent): void {
    this.totals.note(event);
    if (isSearch(event)) this.#searches++;
    if (event.type === "reply") this.#usage = addUsage(this.#usage, event.message.usage);
    if (event.type === "state" && ["context", "policy"].includes(event.state)) {
      this.#isInCalls = event.state === "policy";
    }
  }

  record(result: StructuredResult, sessionId = ""): object {
    const { end } = result;
    const usage = wireUsage(this.#usage, this.#searches);
    [this.#usage, this.#searches] = [NO_USAGE, 0];
    return {
      type: "result",
      ...outcome(result),
      is_error: hasFailed(result),
      stop_reason: STOP_REASONS[end.reason] ?? null,
      terminal_reason: this.#terminalReason(result),
      duration_ms: result.durationMs,
      duration_api_ms: result.modelDurationMs,
      num_turns: result.rounds,
      usage,
      ...this.totals.fields(),
      permission_denials: result.denials.map((call) => ({
        tool_name: call.name,
        tool_use_id: call.id,
        tool_input: call.input,
      })),
      receipts: result.receipts.map(wireReceipt),
      summary: { files: result.summary.files, commands: result.summary.commands },
      session_id: sessionId,
      uuid: randomUUID(),
    };
  }

  #terminalReason({ end, isOutOfTries }: StructuredResult): string | undefined {
    if (isOutOfTries) return "structured_output_retry_exhausted";
    if (end.reason === "interrupted") return this.#isInCalls ? "aborted_tools" : "aborted_streaming";
    return TERMINAL_REASONS[end.reason];
  }
}

/** A receipt that was written on resume belongs to an earlier turn, and does not fail this one. */
export function hasFailed({ end, receipts }: TurnResult): boolean {
  return end.reason !== "completed" || setbacksOf(receipts).some(({ isLate }) => !isLate);
}

export function wireReceipt({ status, title, text, callId, isLate }: Receipt): JsonObject {
  return { status, title, text, tool_use_id: callId ?? null, ...(isLate && { late: true }) };
}

/** The result of a turn that could not begin. */
export function failedTurn(message: string): StructuredResult {
  return turnResult([], { reason: "stopped", message }, 0);
}

/** Typed programs read every field without a check, so what haru keeps no record of has a placeholder. */
export function wireUsage(usage: Usage, searches = 0): JsonObject {
  return {
    ...wireCounts(usage, searches),
    cache_creation: { ephemeral_5m_input_tokens: usage.cacheWrite, ephemeral_1h_input_tokens: 0 },
    service_tier: "standard",
    speed: "standard",
    inference_geo: "",
  };
}

/** The part that a stream's `message_delta` has. */
export function wireCounts(usage: Usage, searches = 0): JsonObject {
  return {
    input_tokens: usage.input,
    output_tokens: usage.output,
    cache_creation_input_tokens: usage.cacheWrite,
    cache_read_input_tokens: usage.cacheRead,
    server_tool_use: { web_search_requests: searches, web_fetch_requests: 0 },
    output_tokens_details: { thinking_tokens: 0 },
    iterations: [],
    fallback_credit: null,
  };
}

function outcome({ end, text, structured, isOutOfTries }: StructuredResult): object {
  switch (end.reason) {
    case "completed":
    case "max_tokens":
    case "refusal":
      return { subtype: "success", result: text, structured_output: structured };
    // Claude Code, too, reports a failed request as `success` with `is_error` set.
    case "model_error":
      return { subtype: "success", result: end.error.message, api_error_status: end.error.status ?? null };
    default: {
      const cause = isOutOfTries ? "error_max_structured_output_retries" : ERROR_SUBTYPES[end.reason];
      const subtype = cause ?? "error_during_execution";
      const isAnswered = end.reason === "max_rounds" || end.reason === "repeating";
      return { subtype, errors: [describeTurnEnd(end) ?? end.reason], ...(isAnswered && { result: text }) };
    }
  }
}
