import { estimateTokens, type Message, type ModelInfo, modelName, promptTokens } from "@haru/agent-core";
import type { EntryOf } from "../../timeline/entries.ts";
import type { ContextSettings } from "./settings.ts";
import type { Item, View } from "./view.ts";

export interface ContextMeter {
  /** What the messages take. The system prompt and tools are already taken out of `budget`. */
  tokens: number;
  budget: number;
  /** `tokens` as a fraction of `budget`. It can pass 1. */
  share: number;
  isNearLimit: boolean;
}

export interface ContextSize extends ContextMeter {
  window: number;
  system: number;
  tools: number;
  reserve: number;
  /** The size at which haru compacts. */
  limit: number;
  /** Whether `tokens` rests on a count from the provider. */
  isReported: boolean;
}

/** About what providers charge for an image of the largest size that Read sends. */
const IMAGE_TOKENS = 2500;
const FRAMING_TOKENS = 4;

const messageSizes = new WeakMap<Message, number>();
const prefixSizes = new WeakMap<EntryOf<"prefix">, { system: number; tools: number }>();

export function messageTokens(message: Message): number {
  let tokens = messageSizes.get(message);
  if (tokens !== undefined) return tokens;
  tokens = FRAMING_TOKENS;
  for (const block of message.content) {
    if (block.type === "image") tokens += IMAGE_TOKENS;
    else if (block.type !== "tool_call") tokens += estimateTokens(block.text);
    else tokens += FRAMING_TOKENS + estimateTokens(block.name + JSON.stringify(block.input));
  }
  // Encrypted reasoning is sent back too, and only the count of the output shows its size.
  if (message.role === "assistant" && message.native) tokens = Math.max(tokens, message.usage.output);
  messageSizes.set(message, tokens);
  return tokens;
}

export function tokensOf(items: readonly Item[]): number {
  return items.reduce((sum, item) => sum + messageTokens(item.message), 0);
}

export function measure(view: Readonly<View>, info: ModelInfo, settings: ContextSettings): ContextSize {
  const { system, tools } = prefixTokens(view.prefix);
  const window = info.contextWindow;
  const reserve = Math.min(Math.round(window * settings.reserveShare), info.maxOutput);
  const budget = Math.max(0, window - system - tools - reserve);
  const reported = reportedTokens(view, modelName(info), system + tools);
  const tokens = reported ?? tokensOf(view.items);
  const share = tokens / Math.max(1, budget);
  return {
    tokens,
    budget,
    share,
    isNearLimit: share >= Math.min(settings.warnAt, settings.compactAt),
    window,
    system,
    tools,
    reserve,
    limit: Math.floor(budget * settings.compactAt),
    isReported: reported !== undefined,
  };
}

/** The last count that this model gave for the messages as they now stand, plus an estimate of what came since. */
function reportedTokens({ items, unchangedFrom }: Readonly<View>, model: string, fixed: number): number | undefined {
  for (let index = items.length - 1; index >= unchangedFrom; index--) {
    const message = items[index]?.message;
    if (message?.role !== "assistant" || message.model !== model || promptTokens(message.usage) === 0) continue;
    const counted = Math.max(0, promptTokens(message.usage) - fixed);
    const reply = message.usage.output || messageTokens(message);
    return counted + reply + tokensOf(items.slice(index + 1));
  }
  return undefined;
}

function prefixTokens(prefix: EntryOf<"prefix"> | undefined): { system: number; tools: number } {
  if (!prefix) return { system: 0, tools: 0 };
  const size = prefixSizes.get(prefix) ?? {
    system: estimateTokens(prefix.system),
    tools: prefix.tools.length > 0 ? estimateTokens(JSON.stringify(prefix.tools)) : 0,
  };
  prefixSizes.set(prefix, size);
  return size;
}

export function formatTokens(tokens: number): string {
  return String(Math.round(tokens)).replace(/\B(?=(\d{3})+$)/g, ",");
}
