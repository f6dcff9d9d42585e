import { callsOf, errorResult } from "@haru/agent-core";
import type { Timeline } from "./timeline.ts";
import { entriesOf, openTurnOf, owedReceiptsOf } from "./views.ts";

export const UNKNOWN_OUTCOME =
  "The session ended before this call's result was recorded, so its outcome is unknown. Check before repeating it.";

/** Ends the turn that a dead process left open. Its calls are answered, never run again. */
export function closeOpenTurn(timeline: Timeline): void {
  const turn = openTurnOf(timeline.entries);
  const start = turn.findLastIndex(({ type }) => type === "reply" || type === "prompt");
  const last = turn[start];
  const owed = owedReceiptsOf(turn);
  if (!last && owed.length === 0) return;
  const answered = new Set(entriesOf(turn.slice(start), "result").map(({ message }) => message.callId));
  for (const call of last?.type === "reply" ? callsOf(last.message) : []) {
    if (!answered.has(call.id)) timeline.append({ type: "result", ...errorResult(call, UNKNOWN_OUTCOME) });
  }
  for (const receipt of owed) timeline.append({ type: "receipt", receipt: { ...receipt, isLate: true } });
  timeline.append({ type: "turn_end", end: { reason: "crashed", message: "the session ended in mid-turn" } });
}
