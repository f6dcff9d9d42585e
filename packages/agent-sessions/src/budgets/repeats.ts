import { createHash } from "node:crypto";
import { callsOf, isJsonObject, type ToolCall } from "@haru/agent-core";
import type { ContextSource } from "../context/conversation.ts";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import { openTurnOf } from "../timeline/views.ts";

const NUDGE_AT = 3;
export const STOP_AT = 6;

const TOPIC = "repeating";
/** Keeps the cost of a round the same however long the turn is. */
const ENTRIES_LOOKED_AT = 1000;
/** Long output is saved under a new random name each time. */
const OUTPUT_FILE = /\/[0-9a-f]{8}-[0-9a-f]{4}\.txt/g;

export interface Repeat {
  tool: string;
  /** Rounds that had this call with this result, since the model last got anywhere. */
  count: number;
  wasNudged: boolean;
}

const fingerprints = new WeakMap<Entry, string>();

/** The most repeated call of the last round. */
export function repeatOf(entries: readonly Entry[]): Repeat | undefined {
  const seen = new Set<string>();
  const counts = new Map<string, number>();
  const round = new Map<string, string>();
  let calls: ToolCall[] = [];
  let wasNudged = false;

  for (const entry of openTurnOf(entries.slice(-ENTRIES_LOOKED_AT))) {
    if (entry.type === "context" && entry.topic === TOPIC) wasNudged = true;
    // The user may have asked for the same again.
    if (entry.type === "prompt") {
      counts.clear();
      wasNudged = false;
    }
    if (entry.type === "reply") {
      calls = callsOf(entry.message);
      round.clear();
    }
    if (entry.type !== "result") continue;
    const call = calls.find(({ id }) => id === entry.message.callId);
    const pair = call && fingerprintOf(call, entry);
    if (!pair || round.has(pair)) continue;
    if (!seen.has(pair) && didSomething(entry)) {
      counts.clear();
      wasNudged = false;
    }
    seen.add(pair);
    round.set(pair, call.name);
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return [...round]
    .map(([pair, tool]) => ({ tool, count: counts.get(pair) ?? 0, wasNudged }))
    .sort((a, b) => b.count - a.count)[0];
}

export const nudgeSource: ContextSource = {
  topic: TOPIC,
  poll(entries: readonly Entry[]): string | undefined {
    const repeat = repeatOf(entries);
    if (!repeat || repeat.count < NUDGE_AT || repeat.wasNudged) return undefined;
    return (
      `You have made the same ${repeat.tool} call ${repeat.count} times, with the same result. ` +
      "Try another way, or tell the user what blocks you. If this goes on, the turn will be stopped."
    );
  },
};

/** A command that exits with an error has still run. A refused call or a failed edit has not. */
function didSomething({ message, details }: EntryOf<"result">): boolean {
  return !message.isError || details !== undefined;
}

function fingerprintOf(call: ToolCall, result: EntryOf<"result">): string {
  const known = fingerprints.get(result);
  if (known) return known;
  // Rewording a command's description does not make it another command.
  const input = result.details?.type === "command" ? result.details.command : call.input;
  const hash = createHash("sha256").update(JSON.stringify([call.name, input], inKeyOrder));
  for (const block of result.message.content) {
    hash.update(block.type === "text" ? block.text.replace(OUTPUT_FILE, "") : JSON.stringify(block));
  }
  const fingerprint = hash.digest("base64");
  fingerprints.set(result, fingerprint);
  return fingerprint;
}

function inKeyOrder(_key: string, value: unknown): unknown {
  return isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
