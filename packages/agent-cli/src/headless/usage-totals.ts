import {
  type AgentEvent,
  addUsage,
  type InteractiveSession,
  type JsonObject,
  type ModelInfo,
  modelName,
  NO_USAGE,
  type TurnResult,
  type Usage,
} from "@haru/agent-sdk";

interface Row {
  usage: Usage;
  searches: number;
  info?: ModelInfo;
}

/** What a whole run has used, with subagents and summaries, in the form of Claude Code's result record. */
export class UsageTotals {
  /** By `provider/id`. */
  readonly #rows = new Map<string, Row>();
  /** The model that spoke last, by the call that started its subagent. */
  readonly #speakers = new Map<string, string>();

  note(event: AgentEvent, parent = ""): void {
    if (event.type === "subagent") this.note(event.event, event.callId);
    else if (event.type === "reply") this.#speakers.set(parent, event.message.model);
    else if (isSearch(event)) {
      const speaker = this.#speakers.get(parent);
      if (speaker) this.#row(speaker).searches++;
    }
  }

  async add({ usageByModel }: TurnResult, { model, host }: InteractiveSession): Promise<void> {
    for (const [name, usage] of Object.entries(usageByModel)) {
      const row = this.#row(name);
      row.usage = addUsage(row.usage, usage);
      row.info ??= name === modelName(model) ? model : (await host.agent.models.find(name).catch(() => {}))?.info;
    }
  }

  fields(): JsonObject {
    const rows = [...this.#rows].map(([name, row]) => [name, wireRow(row)] as const);
    // Two providers can serve one id, and neither row may hide the other.
    const isShared = (name: string): boolean =>
      rows.some(([other]) => other !== name && modelId(other) === modelId(name));
    return {
      total_cost_usd: [...this.#rows.values()].map(({ usage }) => usage).reduce(addUsage, NO_USAGE).costUsd,
      modelUsage: Object.fromEntries(rows.map(([name, row]) => [isShared(name) ? name : modelId(name), row])),
    };
  }

  #row(name: string): Row {
    const row = this.#rows.get(name) ?? { usage: NO_USAGE, searches: 0 };
    this.#rows.set(name, row);
    return row;
  }
}

export function isSearch(event: AgentEvent): boolean {
  return event.type === "tool_end" && event.call.name === "WebSearch" && !event.result.message.isError;
}

/** Without the provider. */
export function modelId(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}

function wireRow({ usage, searches, info }: Row): JsonObject {
  return {
    inputTokens: usage.input,
    outputTokens: usage.output,
    cacheReadInputTokens: usage.cacheRead,
    cacheCreationInputTokens: usage.cacheWrite,
    webSearchRequests: searches,
    costUSD: usage.costUsd,
    ...(usage.costUsd === null && { costBasis: "unknown" }),
    contextWindow: info?.contextWindow ?? 0,
    maxOutputTokens: info?.maxOutput ?? 0,
  };
}
