import { randomUUID } from "node:crypto";
import {
  type AgentEvent,
  addUsage,
  describeTurnEnd,
  isSetback,
  type JsonObject,
  type ModelInfo,
  modelName,
  NO_USAGE,
  type Receipt,
  type StructuredResult,
  type TurnEnd,
  type TurnResult,
  turnResult,
  type Usage,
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

const TERMINAL_REASONS: Partial<Record<TurnEnd["reason"], string>> = {
  completed: "completed",
  declined: "aborted_tools",
  max_rounds: "max_turns",
  max_budget: "budget_exhausted",
  model_error: "api_error",
};

/** Makes Claude Code's result record for each turn of a run, so that scripts written for it keep working. */
export class Results {
  /** Of the whole run, with subagents and summaries, by `provider/id`. */
  readonly #spent = new Map<string, Usage>();
  readonly #models = new Map<string, ModelInfo>();
  /** Of the open turn's own replies. */
  #usage = NO_USAGE;
  #isInCalls = false;

  note(event: AgentEvent): void {
    if (event.type === "reply") this.#usage = addUsage(this.#usage, event.message.usage);
    if (event.type === "state" && ["context", "policy"].includes(event.state)) {
      this.#isInCalls = event.state === "policy";
    }
  }

  record(result: StructuredResult, session?: { id: string; model: ModelInfo }): object {
    const { end } = result;
    const usage = this.#usage;
    this.#usage = NO_USAGE;
    if (session) this.#models.set(modelName(session.model), session.model);
    for (const [name, spent] of Object.entries(result.usageByModel)) {
      this.#spent.set(name, addUsage(this.#spent.get(name) ?? NO_USAGE, spent));
    }
    return {
      type: "result",
      ...outcome(result),
      is_error: hasFailed(result),
      stop_reason: STOP_REASONS[end.reason] ?? null,
      terminal_reason: this.#terminalReason(result),
      duration_ms: result.durationMs,
      duration_api_ms: result.modelDurationMs,
      num_turns: result.rounds,
      total_cost_usd: [...this.#spent.values()].reduce(addUsage, NO_USAGE).costUsd,
      usage: wireUsage(usage),
      modelUsage: this.#modelUsage(),
      permission_denials: result.denials.map((call) => ({
        tool_name: call.name,
        tool_use_id: call.id,
        tool_input: call.input,
      })),
      receipts: result.receipts.map(wireReceipt),
      summary: { files: result.summary.files, commands: result.summary.commands },
      session_id: session?.id ?? null,
      uuid: randomUUID(),
    };
  }

  #terminalReason({ end, isOutOfTries }: StructuredResult): string | undefined {
    if (isOutOfTries) return "structured_output_retry_exhausted";
    if (end.reason === "interrupted") return this.#isInCalls ? "aborted_tools" : "aborted_streaming";
    return TERMINAL_REASONS[end.reason];
  }

  #modelUsage(): JsonObject {
    const rows = [...this.#spent].map(([name, usage]) => {
      const info = this.#models.get(name);
      const row = {
        inputTokens: usage.input,
        outputTokens: usage.output,
        cacheReadInputTokens: usage.cacheRead,
        cacheCreationInputTokens: usage.cacheWrite,
        webSearchRequests: 0,
        costUSD: usage.costUsd,
        ...(info && { contextWindow: info.contextWindow, maxOutputTokens: info.maxOutput }),
      };
      return [modelId(name), row];
    });
    return Object.fromEntries(rows);
  }
}

/** A receipt that was written on resume belongs to an earlier turn, and does not fail this one. */
export function hasFailed({ end, receipts }: TurnResult): boolean {
  return end.reason !== "completed" || receipts.some((receipt) => isSetback(receipt) && !receipt.isLate);
}

export function wireReceipt({ status, title, text, callId, isLate }: Receipt): JsonObject {
  return { status, title, text, tool_use_id: callId ?? null, ...(isLate && { late: true }) };
}

/** The result of a turn that could not begin. */
export function failedTurn(message: string): StructuredResult {
  return turnResult([], { reason: "stopped", message }, 0);
}

/** Without the provider. */
export function modelId(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}

export function wireUsage(usage: Usage): JsonObject {
  return {
    input_tokens: usage.input,
    output_tokens: usage.output,
    cache_creation_input_tokens: usage.cacheWrite,
    cache_read_input_tokens: usage.cacheRead,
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
