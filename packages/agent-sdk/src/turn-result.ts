import { callsOf, type TurnEnd, textOf } from "@haru/agent-core";
import {
  deniedCallsOf,
  type Entry,
  entriesOf,
  lastTurnOf,
  receiptsOf,
  spentIn,
  summarizeTurn,
  usageOf,
} from "@haru/agent-sessions";
import { describeReceipt, withoutImitations } from "./receipt-text.ts";
import type { TurnResult } from "./session-types.ts";

/** Takes the entries of one turn. */
export function turnResult(entries: readonly Entry[], end: TurnEnd, durationMs: number, cwd?: string): TurnResult {
  const replies = entriesOf(entries, "reply");
  const byModel = Map.groupBy(entries, (entry) => spentIn(entry)?.model);
  return {
    end,
    text: textsOf(entries).filter(Boolean).join("\n"),
    receipts: receiptsOf(entries),
    rounds: replies.length,
    usage: usageOf(entries),
    usageByModel: Object.fromEntries([...byModel].flatMap(([model, own]) => (model ? [[model, usageOf(own)]] : []))),
    denials: deniedCallsOf(entries),
    summary: summarizeTurn(entries, cwd),
    durationMs,
    modelDurationMs: replies.reduce((sum, reply) => sum + reply.durationMs, 0),
  };
}

/** What recovery wrote for the turn before, which a caller that shows only results has not seen. */
export function lateReceiptsOf(entries: readonly Entry[]): Entry[] {
  return lastTurnOf(entries).filter((entry) => entry.type === "receipt" && entry.receipt.isLate);
}

function textsOf(entries: readonly Entry[]): string[] {
  const last = entries.findLast(({ type }) => type === "reply");
  const closing = entries.findLast(({ type }) => type === "reply" || type === "receipt" || type === "answer");
  return entries.map((entry) => {
    if (entry.type === "receipt") return describeReceipt(entry.receipt);
    if (entry.type === "answer") return withoutImitations(entry.text);
    if (entry.type !== "reply" || entry !== last) return "";
    const isRemarkOnTheWay = entry !== closing && callsOf(entry.message).length > 0;
    return isRemarkOnTheWay ? "" : withoutImitations(textOf(entry.message));
  });
}
