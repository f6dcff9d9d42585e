import type { AssistantMessage, Streaming } from "@haru/agent-core";
import type { Timeline } from "../timeline/timeline.ts";

/** Keeps a reply's prose from everybody, the model included. Its calls are left as they are. */
export interface ReplyFilter {
  /** Asked before each reply. By default, `draft`. */
  streaming?(): Streaming;
  /** Asked once for each finished reply, before it is stored. */
  withholds(reply: AssistantMessage): boolean;
}

export function strictestStreaming(filters: ReplyFilter[]): Streaming {
  const wishes = filters.map((filter) => filter.streaming?.() ?? "draft");
  return wishes.includes("held") ? "held" : wishes.includes("draft") ? "draft" : "open";
}

/** The whole reply goes into an entry that nothing reads, so no reader and no crash can let its prose out. */
export function storeReply(
  timeline: Timeline,
  whole: AssistantMessage,
  durationMs: number,
  filters: ReplyFilter[],
): AssistantMessage {
  const isWithheld = filters.filter((filter) => filter.withholds(whole)).length > 0;
  if (isWithheld) timeline.append({ type: "withheld", whole });
  const calls = whole.content.filter(({ type }) => type === "tool_call");
  const message = isWithheld ? { ...whole, content: calls, isWithheld } : whole;
  timeline.append({ type: "reply", message, durationMs });
  return message;
}
