import { type TurnEnd, textOf } from "@haru/agent-core";
import { deniedCallsOf, type Entry, entriesOf, summarizeTurn, usageOf } from "@haru/agent-sessions";
import type { TurnResult } from "./session-types.ts";

/** Takes the entries of one turn. */
export function turnResult(entries: readonly Entry[], end: TurnEnd, durationMs: number, cwd?: string): TurnResult {
  const replies = entriesOf(entries, "reply");
  const last = replies.at(-1);
  const byModel = Object.entries(Object.groupBy(entries, modelOf)).filter(([model]) => model);
  return {
    end,
    text: last ? textOf(last.message) : "",
    rounds: replies.length,
    usage: usageOf(entries),
    usageByModel: Object.fromEntries(byModel.map(([model, own = []]) => [model, usageOf(own)])),
    denials: deniedCallsOf(entries),
    summary: summarizeTurn(entries, cwd),
    durationMs,
    modelDurationMs: replies.reduce((sum, reply) => sum + reply.durationMs, 0),
  };
}

function modelOf(entry: Entry): string {
  if (entry.type === "reply") return entry.message.model;
  return entry.type === "spend" ? entry.model : "";
}
