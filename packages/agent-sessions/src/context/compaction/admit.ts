import { callsOf, type ToolResult, textBlock } from "@haru/agent-core";
import { clip, plainText } from "./entry-text.ts";
import { stayingItems, summaryRoomOf } from "./plan.ts";
import type { ContextSettings } from "./settings.ts";
import { type ContextSize, messageTokens, tokensOf } from "./size.ts";
import type { Item } from "./view.ts";

const LEFT_OUT =
  "[This call did run, but its output was left out: this round's results would overfill the context. " +
  "Do not repeat a change. Ask for less at a time.]";
const CUT = "[This call did run, but its output was cut to fit the context. Ask for a smaller part to see the rest.]";

/** A result this small costs no more than the notice would. */
const NOTICE_TOKENS = 50;
const SMALLEST_EXCERPT = 100;

/** The result as it may be recorded: whole, cut if it is too large even alone, or else a notice. */
export function admitResult(
  result: ToolResult,
  items: readonly Item[],
  size: ContextSize,
  settings: ContextSettings,
): ToolResult {
  const tokens = messageTokens(result.message);
  if (result.denied || tokens <= NOTICE_TOKENS) return result;

  const lastReply = items.findLastIndex((item) => item.entry.type === "reply");
  const round = lastReply < 0 ? [] : items.slice(lastReply);
  const used = tokensOf(round.filter((item) => item.entry.type === "result"));
  const allowed = size.window * settings.roundShare;
  if (used + tokens <= allowed && size.tokens + tokens < size.limit * 0.5) return result;

  const room = Math.min(allowed, roomAfterCompaction(items, round, size));
  if (used + tokens <= room) return result;
  const excerpt = room - used - NOTICE_TOKENS;
  const text =
    used === 0 || (tokens > room && excerpt >= SMALLEST_EXCERPT)
      ? `${clip(plainText(result.message), Math.max(SMALLEST_EXCERPT, excerpt))}\n\n${CUT}`
      : LEFT_OUT;
  return { ...result, message: { ...result.message, content: [textBlock(text)] } };
}

/** What this round's results could take if all else were compacted. More than that could never be read. */
function roomAfterCompaction(items: readonly Item[], round: readonly Item[], size: ContextSize): number {
  const reply = round[0]?.message;
  const free = size.budget - tokensOf([...stayingItems(items)]);
  const own = reply?.role === "assistant" ? messageTokens(reply) + callsOf(reply).length * NOTICE_TOKENS : 0;
  return Math.floor(free * 0.95) - summaryRoomOf(free) - own;
}
