import { addUsage, callsOf, NO_USAGE, type Receipt, type Todo, type ToolCall, type Usage } from "@haru/agent-core";
import type { Entry, EntryOf } from "./entries.ts";

export function entriesOf<Type extends Entry["type"]>(entries: readonly Entry[], type: Type): EntryOf<Type>[] {
  return entries.filter((entry): entry is EntryOf<Type> => entry.type === type);
}

/** Goes by type, since an entry from a later haru may use `message` for anything. */
export function hasMessage(entry: Entry): entry is EntryOf<"prompt" | "context" | "reply" | "result"> {
  return entry.type === "prompt" || entry.type === "context" || entry.type === "reply" || entry.type === "result";
}

/** The outcome of every call, whoever made it. */
export function outcomesOf(entries: readonly Entry[]): EntryOf<"result" | "invocation">[] {
  return entries.filter((entry) => entry.type === "result" || entry.type === "invocation");
}

export function holdsOutsideText(entries: readonly Entry[]): boolean {
  return entries.some((entry) => "outsideText" in entry && entry.outsideText);
}

/** A prompt's channel, if it is worth naming to somebody at the terminal. */
export function remoteChannel({ channel }: { channel?: string }): string | undefined {
  return channel === "terminal" || channel === "script" ? undefined : channel;
}

/** The to-do list as it was last written. */
export function todosOf(entries: readonly Entry[]): Todo[] {
  const last = entries.findLast((entry) => entry.type === "result" && entry.details?.type === "todos");
  return last?.type === "result" && last.details?.type === "todos" ? last.details.todos : [];
}

/** What has happened since the last turn ended. */
export function openTurnOf(entries: readonly Entry[]): Entry[] {
  return entries.slice(entries.findLastIndex(({ type }) => type === "turn_end") + 1);
}

/** The last turn that ended, and whatever has happened since. */
export function lastTurnOf(entries: readonly Entry[]): Entry[] {
  const end = entries.findLastIndex(({ type }) => type === "turn_end");
  return entries.slice(entries.findLastIndex(({ type }, index) => type === "turn_end" && index < end) + 1);
}

export function receiptsOf(entries: readonly Entry[]): Receipt[] {
  return entriesOf(entries, "receipt").map(({ receipt }) => receipt);
}

/** What stands for each call that is owed a receipt and has none. */
export function owedReceiptsOf(entries: readonly Entry[]): Receipt[] {
  const owed = new Map<string | undefined, Receipt>();
  for (const entry of entries) {
    if (entry.type === "pending") owed.set(entry.receipt.callId, entry.receipt);
    if (entry.type === "receipt") owed.delete(entry.receipt.callId);
  }
  return [...owed.values()];
}

/** The model that an entry's request went to and what it used, if the entry records one. */
export function spentIn(entry: Entry): { model: string; usage: Usage } | undefined {
  if (entry.type === "reply") return entry.message;
  return entry.type === "spend" ? entry : undefined;
}

export function usageOf(entries: readonly Entry[]): Usage {
  return entries.reduce((sum, entry) => {
    const spent = spentIn(entry);
    return spent ? addUsage(sum, spent.usage) : sum;
  }, NO_USAGE);
}

export function sessionNameOf(entries: readonly Entry[]): string | undefined {
  return entries.findLast((entry) => entry.type === "name")?.name;
}

export function deniedCallsOf(entries: readonly Entry[]): ToolCall[] {
  const denied = new Set(
    entriesOf(entries, "result").flatMap((result) => (result.denied ? result.message.callId : [])),
  );
  const own = entriesOf(entries, "reply").flatMap((reply) =>
    callsOf(reply.message).filter((call) => denied.has(call.id)),
  );
  return [...own, ...outcomesOf(entries).flatMap(({ details }) => (details?.type === "agent" && details.denied) || [])];
}
