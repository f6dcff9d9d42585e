import { callsOf, errorResult } from "@haru/agent-core";
import { reminder } from "../context/conversation.ts";
import type { Timeline } from "./timeline.ts";
import { entriesOf, openTurnOf } from "./views.ts";

const UNKNOWN_OUTCOME =
  "The session ended before this call's result was recorded, so its outcome is unknown. Check before repeating it.";

/** Ends the turn that a dead process left open. Its calls are answered, never run again. */
export function closeOpenTurn(timeline: Timeline): void {
  const turn = openTurnOf(timeline.entries);
  const start = turn.findLastIndex(({ type }) => type === "reply" || type === "prompt");
  const last = turn[start];
  if (!last) return;
  const answered = new Set(entriesOf(turn.slice(start), "result").map(({ message }) => message.callId));
  for (const call of last.type === "reply" ? callsOf(last.message) : []) {
    if (!answered.has(call.id)) timeline.append({ type: "result", ...errorResult(call, UNKNOWN_OUTCOME) });
  }
  timeline.append({ type: "turn_end", end: { reason: "crashed", message: "the session ended in mid-turn" } });
}

/** The frozen system prompt names the folder that the session began in, so a move is news for the model. */
export function announceMove(timeline: Timeline, began: string, cwd: string, warn: (text: string) => void): void {
  const told = entriesOf(timeline.entries, "context").findLast(({ topic }) => topic === "folder");
  const before = told?.keys?.[0] ?? began;
  if (before === cwd) return;
  warn(`This session was in ${before}. It now works in ${cwd}.`);
  const content = [reminder(`The project folder is now ${cwd}, not ${before}.`)];
  timeline.append({
    type: "context",
    topic: "folder",
    keys: [cwd],
    pinned: true,
    message: { role: "user", source: "context", content },
  });
}
