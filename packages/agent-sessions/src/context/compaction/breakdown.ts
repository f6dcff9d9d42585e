import { stayingItems } from "./plan.ts";
import { type ContextSize, formatTokens, messageTokens, tokensOf } from "./size.ts";
import type { Item } from "./view.ts";

export interface ContextBreakdown extends ContextSize {
  /** The messages by kind, largest first. They add up to `tokens`, but for rounding. */
  parts: { name: string; tokens: number }[];
}

export function breakdownOf(items: readonly Item[], size: ContextSize): ContextBreakdown {
  const scale = size.tokens / Math.max(1, tokensOf(items));
  const parts = Array.from(Map.groupBy(items, kindOf), ([name, group]) => ({
    name,
    tokens: Math.round(tokensOf(group) * scale),
  }));
  return { ...size, parts: parts.sort((a, b) => b.tokens - a.tokens) };
}

function kindOf({ entry, isMasked }: Item): string {
  if (entry.type === "result") return isMasked ? "Masked results" : `${entry.message.name} results`;
  if (entry.type === "context") return entry.topic === "instructions" ? "Project instructions" : "Reminders";
  if (entry.type === "prompt") return "Your prompts";
  return entry.type === "reply" ? "Replies and calls" : "Summaries";
}

/** Why compaction cannot make room, and what would. */
export function whyFull(items: readonly Item[], size: ContextSize): string {
  const staying = [...stayingItems(items)];
  const sum = (isMeant: (item: Item) => boolean): number =>
    staying.reduce((total, item) => total + (isMeant(item) ? messageTokens(item.message) : 0), 0);
  const takers = [
    { name: "the system prompt and tools", tokens: size.system + size.tools, advice: "Turn some tools off" },
    {
      name: "instructions and reminders",
      tokens: sum(({ entry }) => entry.type === "context"),
      advice: "Shorten them",
    },
    { name: "your request", tokens: sum(({ entry }) => entry.type === "prompt"), advice: "Send a shorter request" },
    { name: "the conversation", tokens: size.tokens - tokensOf(staying), advice: "Use /rewind or /clear" },
  ];
  const { name, tokens, advice } = takers.reduce((most, taker) => (taker.tokens > most.tokens ? taker : most));
  return (
    `Of the ${formatTokens(size.window)}-token window, ${formatTokens(tokens)} go to ${name} ` +
    `and ${formatTokens(size.reserve)} are kept for the reply. ${advice}, or choose a model with a larger window.`
  );
}
