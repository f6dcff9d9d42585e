import { type TurnEnd, textOf } from "@haru/agent-core";
import { deniedCallsOf, type Entry, entriesOf, usageOf } from "@haru/agent-sessions";
import type { TurnResult } from "./session-types.ts";

/** Takes the entries of one turn. */
export function turnResult(entries: readonly Entry[], end: TurnEnd, durationMs: number): TurnResult {
  const replies = entriesOf(entries, "reply");
  const last = replies.at(-1);
  return {
    end,
    text: last ? textOf(last.message) : "",
    rounds: replies.length,
    usage: usageOf(entries),
    denials: deniedCallsOf(entries),
    durationMs,
    modelDurationMs: replies.reduce((sum, reply) => sum + reply.durationMs, 0),
  };
}
