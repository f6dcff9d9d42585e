import { estimateTokens, headOf, textBlock } from "@haru/agent-core";
import { type Attachment, entriesOf } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Rendered } from "./render.ts";

/** A summary spares the latest pinned message of each topic, so these are the places of the last five skills used. */
const SLOTS = ["skill-1", "skill-2", "skill-3", "skill-4", "skill-5"];
const KEPT_TOKENS = 5000;
const KEPT_SHARE = 0.03;

/** How much of one skill outlives a summary. */
function keptTokens({ models }: Agent): number {
  return Math.min(KEPT_TOKENS, models.current.info.contextWindow * KEPT_SHARE);
}

/** The messages for these skills. The start of each is pinned, so that it outlives a summary. */
export function attachmentsOf(rendered: Rendered[], agent: Agent): Attachment[] {
  /** Which skill holds each slot, the longest unused first. */
  const holders = new Map<string, string | undefined>(SLOTS.map((slot) => [slot, undefined]));
  const hold = (slot: string, name: string | undefined): unknown => holders.delete(slot) && holders.set(slot, name);
  for (const { topic, keys } of entriesOf(agent.timeline.entries, "context")) hold(topic, keys?.[0]);

  return rendered.flatMap((one) => {
    const { name } = one.skill;
    const [topic = ""] = [...holders].find(([, holder]) => holder === name) ?? holders.keys();
    hold(topic, name);
    return withPinnedStart(one, topic, agent);
  });
}

export function withPinnedStart({ skill, text, mentioned }: Rendered, topic: string, agent: Agent): Attachment[] {
  const { name, path } = skill;
  const head = headWithin(text, keptTokens(agent));
  const start = { topic, keys: [name], pinned: true };
  if (head === text) return [{ ...start, content: [textBlock(text)] }, ...mentioned];
  const pointer = `\n[It goes on in the next message.${path && ` If that is gone, the rest is in ${path}.`}]`;
  return [
    { ...start, content: [textBlock(head + pointer)] },
    { topic: "skill", content: [textBlock(text.slice(head.length))] },
    ...mentioned,
  ];
}

/** Ends at a line's end where it can. */
function headWithin(text: string, tokens: number): string {
  let head = text;
  for (let size = estimateTokens(head); size > tokens; size = estimateTokens(head)) {
    head = headOf(head, Math.floor(head.length * Math.min(0.95, tokens / size)));
  }
  const lineEnd = head.lastIndexOf("\n");
  return head !== text && lineEnd > head.length / 2 ? head.slice(0, lineEnd) : head;
}
