import { type Message, textBlock } from "@haru/agent-core";
import type { Entry, EntryOf } from "../../timeline/entries.ts";
import type { Replacement } from "./entries.ts";
import { fenced, shortId } from "./entry-text.ts";

/** One message of a request, and the entry that it comes from. */
export interface Item {
  readonly entry: Entry;
  readonly message: Message;
  /** How many turns had ended before it. */
  readonly turn: number;
  readonly isMasked?: boolean;
  /** Of a summary: every first-level summary behind it, oldest first. */
  readonly sources?: readonly string[];
}

/** What the model is sent of a conversation. */
export interface View {
  items: Item[];
  prefix?: EntryOf<"prefix">;
  /** Items from this index on came after the latest compaction or prefix. */
  unchangedFrom: number;
  endedTurns: number;
}

const SUMMARY_INTRO =
  "Earlier messages were replaced by this record of them. It is not a new request: go on from where the work stands. " +
  "History rereads any [id].";

/** A timeline only grows at its end, so a view is carried forward instead of being rebuilt for each request. */
const known = new WeakMap<readonly Entry[], { view: View; length: number; last: Entry | undefined }>();

export function viewOf(entries: readonly Entry[]): Readonly<View> {
  const earlier = known.get(entries);
  const { view, length } =
    earlier && entries[earlier.length - 1] === earlier.last
      ? earlier
      : { view: { items: [], unchangedFrom: 0, endedTurns: 0 }, length: 0 };
  for (const entry of entries.slice(length)) advance(view, entry);
  known.set(entries, { view, length: entries.length, last: entries.at(-1) });
  return view;
}

/** The messages of the next request. Between compactions and prefixes, they begin with those of the one before. */
export function requestMessages(entries: readonly Entry[]): Message[] {
  return viewOf(entries).items.map((item) => item.message);
}

function advance(view: View, entry: Entry): void {
  switch (entry.type) {
    case "prompt":
    case "context":
    case "reply":
    case "result":
      view.items.push({ entry, message: entry.message, turn: view.endedTurns });
      return;
    case "turn_end":
      view.endedTurns++;
      return;
    case "prefix":
      view.prefix = entry;
      view.items = view.items.map(withoutReasoning);
      view.unchangedFrom = view.items.length;
      return;
    case "compaction":
      view.items = compacted(view.items, entry);
      view.unchangedFrom = view.items.length;
  }
}

/** The summary takes the place of the last item that it replaces, so it follows the request whose work it tells of. */
export function compacted(items: readonly Item[], entry: EntryOf<"compaction">): Item[] {
  const masked = new Set(entry.masked);
  const replaced = new Set(entry.summary?.replaced);
  const span = items.filter((item) => replaced.has(item.entry.id));
  return items.flatMap((item) => {
    if (entry.summary && item === span.at(-1)) {
      const sources = [...span.flatMap((old) => old.sources ?? []), ...entry.summary.sources];
      return { entry, message: summaryMessage(entry.summary), turn: item.turn, sources };
    }
    if (replaced.has(item.entry.id)) return [];
    return masked.has(item.entry.id) ? withoutOutput(item) : withoutReasoning(item);
  });
}

function summaryMessage({ text, records }: Replacement): Message {
  const body = [SUMMARY_INTRO, text, records].filter(Boolean).join("\n\n");
  return { role: "user", source: "context", content: [textBlock(fenced("summary", body))] };
}

export function withoutOutput(item: Item): Item {
  const content = [textBlock(`[Output removed to save space. History has it as ${shortId(item.entry)}.]`)];
  return { ...item, isMasked: true, message: { ...item.message, content } };
}

/** Reasoning is bound to all that came before it, so a provider refuses it once any of that has changed. */
export function withoutReasoning(item: Item): Item {
  if (item.message.role !== "assistant") return item;
  const { native, content, ...rest } = item.message;
  const said = content.filter((block) => block.type !== "reasoning");
  if (native === undefined && said.length === content.length) return item;
  return { ...item, message: { ...rest, content: said } };
}
