import { costOf, estimateTokens, type Price, promptTokens, type TokenCounts } from "@haru/agent-core";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { hasMessage, spentIn } from "../timeline/views.ts";

/** What a cap takes a model of unknown price to cost: above every base price in the catalogue. */
export const ASSUMED_PRICE: Price = { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5 };

/** The money spent in one or more timelines, rewound work included. Each entry is read once. */
export class Spending {
  /** What the timelines had cost before they were watched. */
  earlierUsd = 0;
  knownUsd = 0;
  /** What the requests of unknown price come to at `ASSUMED_PRICE`. */
  assumedUsd = 0;
  readonly #entriesRead = new Map<Timeline, number>();

  watch(timeline: Timeline): void {
    if (this.#entriesRead.has(timeline)) return;
    this.#entriesRead.set(timeline, timeline.all.length);
    for (const entry of timeline.all) this.earlierUsd += spentIn(entry)?.usage.costUsd ?? 0;
  }

  /** For a timeline that has ended. What it spent stays counted. */
  unwatch(timeline: Timeline): void {
    this.update();
    this.#entriesRead.delete(timeline);
  }

  update(): void {
    for (const [timeline, read] of this.#entriesRead) {
      for (const entry of timeline.all.slice(read)) this.#add(entry, timeline);
      this.#entriesRead.set(timeline, timeline.all.length);
    }
  }

  #add(entry: Entry, timeline: Timeline): void {
    const usage = spentIn(entry)?.usage;
    // A subagent's request is counted where it was made.
    if (!usage || (entry.type === "spend" && entry.agentId)) return;
    if (usage.costUsd !== null) {
      this.knownUsd += usage.costUsd;
      return;
    }
    const isUnreported = entry.type === "reply" && entry.message.stop !== "interrupted" && promptTokens(usage) === 0;
    this.assumedUsd += costOf(isUnreported ? estimateOf(entry, timeline.all) : usage, ASSUMED_PRICE) ?? 0;
  }
}

/** Some servers report no usage, and a cap must hold there too. */
function estimateOf(reply: EntryOf<"reply">, all: readonly Entry[]): TokenCounts {
  let input = 0;
  for (let index = all.lastIndexOf(reply) - 1; index >= 0; index--) {
    const entry = all[index];
    if (!entry) break;
    input += tokensIn(entry);
    if (entry.type === "compaction") break;
  }
  return { input, cacheRead: 0, cacheWrite: 0, output: tokensIn(reply) };
}

function tokensIn(entry: Entry): number {
  if (entry.type === "compaction") return entry.tokensAfter;
  if (entry.type === "prefix") return estimateTokens(entry.system + JSON.stringify(entry.tools));
  if (!hasMessage(entry)) return 0;
  return estimateTokens(JSON.stringify(entry.message.content.filter(({ type }) => type !== "image")));
}
