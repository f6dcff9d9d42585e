import type { CompactionTrigger } from "./entries.ts";
import type { ContextSettings } from "./settings.ts";
import { type ContextSize, tokensOf } from "./size.ts";
import { type Item, withoutOutput, withoutReasoning } from "./view.ts";

export interface Plan {
  /** Results to mask, which is all that is done when `span` is empty. */
  masked: Item[];
  /** Items to replace by a summary. */
  span: Item[];
  /** Tokens that all summaries together may take. */
  summaryRoom: number;
}

/** Of the way from what must stay up to the limit, where a compaction aims. The rest is headroom for later rounds. */
const AIM = 0.7;
const SUMMARY_ROOM = { share: 0.2, min: 100, max: 12_000 };

export function planCompaction(
  items: readonly Item[],
  size: ContextSize,
  settings: ContextSettings,
  trigger: CompactionTrigger,
): Plan {
  const staying = stayingItems(items);
  const floor = tokensOf([...staying]);

  // Items are weighed by estimate, so the limit is restated in those units. An overflow proves the budget is spent.
  const estimate = tokensOf(items);
  const actual = trigger === "overflow" ? Math.max(size.tokens, size.budget) : size.tokens;
  const scale = Math.min(1, estimate / Math.max(1, actual));
  const limit = size.limit * scale;
  const summaryRoom = summaryRoomOf(size.budget * scale - floor);
  const aim = floor + AIM * (limit - floor);
  const ceiling = trigger === "overflow" ? Math.min(limit, estimate * settings.compactAt) : size.budget;

  const total = tokensOf(items.map(withoutReasoning));
  const before = (cut: number): Item[] => items.slice(0, cut).filter((item) => !staying.has(item));
  const sizeIfSummarised = (cut: number): number => {
    const old = before(cut);
    return total - tokensOf(old.map(withoutReasoning)) + Math.min(summaryRoom, tokensOf(old.map(shrunk)));
  };
  // The model may not have read the last round yet, so that one stays even if it leaves no headroom.
  const starts = roundStarts(items, Math.max(settings.keepRounds, trigger === "manual" ? 0 : 1));
  const cut = starts.find((start) => sizeIfSummarised(start) <= (start === starts.at(-1) ? ceiling : aim));
  const span = before(cut ?? items.length);
  if (trigger === "manual") return { masked: [], span, summaryRoom };

  const left = tokensOf(span.map(shrunk));
  const sizeIfMasked = total - tokensOf(span.map(withoutReasoning)) + left;
  // A span no larger than a summary is not worth a request.
  const isEnough = sizeIfMasked <= aim || (left <= summaryRoom && sizeIfMasked <= ceiling);
  return { masked: span.filter(isWorthMasking), span: isEnough ? [] : span, summaryRoom };
}

/** Everything from the item at `start` on, but for pinned context. */
export function planFrom(items: readonly Item[], start: number, size: ContextSize): Plan {
  const pinned = pinnedItems(items);
  const span = items.slice(start).filter((item) => !pinned.has(item));
  return { masked: [], span, summaryRoom: summaryRoomOf(size.budget - tokensOf([...pinned])) };
}

export function summaryRoomOf(free: number): number {
  return Math.max(SUMMARY_ROOM.min, Math.min(SUMMARY_ROOM.max, Math.floor(free * SUMMARY_ROOM.share)));
}

/** What no compaction touches: pinned context, the current request, and reminders that the model has yet to read. */
export function stayingItems(items: readonly Item[]): Set<Item> {
  const staying = pinnedItems(items);
  const turn = items.findLast((item) => item.entry.type === "prompt")?.turn ?? 0;
  const lastReply = items.findLastIndex((item) => item.entry.type === "reply");
  for (const [index, item] of items.entries()) {
    if (item.turn < turn) continue;
    if (item.entry.type === "prompt" || (item.entry.type === "context" && index > lastReply)) staying.add(item);
  }
  return staying;
}

function pinnedItems(items: readonly Item[]): Set<Item> {
  const latest = new Map<string, Item>();
  for (const item of items) {
    const { entry } = item;
    if (entry.type !== "context" || !entry.pinned) continue;
    latest.set(entry.topic === "instructions" ? entry.id : entry.topic, item);
  }
  return new Set(latest.values());
}

/** Where the last `count` rounds begin, oldest first. A round is a reply, what led to it, and its results. */
function roundStarts(items: readonly Item[], count: number): number[] {
  const starts: number[] = [];
  let end = 0;
  for (const [index, { entry }] of items.entries()) {
    if (entry.type === "reply") starts.push(end);
    if (entry.type === "reply" || entry.type === "result" || entry.type === "compaction") end = index + 1;
  }
  return starts.slice(Math.max(0, starts.length - count));
}

function isWorthMasking(item: Item): boolean {
  return item.entry.type === "result" && tokensOf([item]) > 2 * tokensOf([withoutOutput(item)]);
}

function shrunk(item: Item): Item {
  return isWorthMasking(item) ? withoutOutput(item) : withoutReasoning(item);
}
