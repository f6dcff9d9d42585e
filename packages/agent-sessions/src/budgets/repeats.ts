import { createHash } from "node:crypto";
import { callsOf, isJsonObject, type ToolCall } from "@haru/agent-core";
import type { ContextSource } from "../context/conversation.ts";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import { openTurnOf } from "../timeline/views.ts";

const NUDGE_AT = 3;
export const STOP_AT = 6;

const TOPIC = "repeating";
/** Long output is saved under a new random name each time. */
const OUTPUT_FILE = /\/[0-9a-f]{8}-[0-9a-f]{4}\.txt/g;

export interface Repeat {
  tool: string;
  /** Rounds that had this call with this result, since the model last got anywhere. */
  count: number;
  wasNudged: boolean;
}

/** Counts the calls of the open turn that gave the same result. */
class Tally {
  readonly #seen = new Set<string>();
  readonly #counts = new Map<string, number>();
  readonly #round = new Map<string, string>();
  #calls: ToolCall[] = [];
  #wasNudged = false;

  get mostRepeated(): Repeat | undefined {
    return [...this.#round]
      .map(([pair, tool]) => ({ tool, count: this.#counts.get(pair) ?? 0, wasNudged: this.#wasNudged }))
      .sort((a, b) => b.count - a.count)[0];
  }

  add(entry: Entry): void {
    if (entry.type === "context" && entry.topic === TOPIC) this.#wasNudged = true;
    // The user may have asked for the same again.
    if (entry.type === "prompt") this.#startOver();
    if (entry.type === "reply") {
      this.#calls = callsOf(entry.message);
      this.#round.clear();
    }
    if (entry.type !== "result") return;
    const call = this.#calls.find(({ id }) => id === entry.message.callId);
    const pair = call && fingerprintOf(call, entry);
    if (!pair || this.#round.has(pair)) return;
    if (!this.#seen.has(pair) && didSomething(entry)) this.#startOver();
    this.#seen.add(pair);
    this.#round.set(pair, call.name);
    this.#counts.set(pair, (this.#counts.get(pair) ?? 0) + 1);
  }

  #startOver(): void {
    this.#counts.clear();
    this.#wasNudged = false;
  }
}

/** A branch only grows at its end, so its tally is carried forward, and a round costs the same in any turn. */
const tallies = new WeakMap<readonly Entry[], { tally: Tally; length: number }>();

/** The most repeated call of the last round. */
export function repeatOf(entries: readonly Entry[]): Repeat | undefined {
  const earlier = tallies.get(entries);
  const added = entries.slice(earlier?.length);
  const fresh = openTurnOf(added);
  const tally = earlier && fresh.length === added.length ? earlier.tally : new Tally();
  for (const entry of fresh) tally.add(entry);
  tallies.set(entries, { tally, length: entries.length });
  return tally.mostRepeated;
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
  // Rewording a command's description does not make it another command.
  const input = result.details?.type === "command" ? result.details.command : call.input;
  const hash = createHash("sha256").update(JSON.stringify([call.name, input], inKeyOrder));
  for (const block of result.message.content) {
    hash.update(block.type === "text" ? block.text.replace(OUTPUT_FILE, "") : JSON.stringify(block));
  }
  return hash.digest("base64");
}

function inKeyOrder(_key: string, value: unknown): unknown {
  return isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
