import { estimateTokens, headOf, type Message, tailOf } from "@haru/agent-core";
import type { Entry } from "../../timeline/entries.ts";

/** How summaries and the History tool name an entry. */
export function shortId(entry: Pick<Entry, "id">): string {
  return entry.id.slice(0, 8);
}

export function headingOf(entry: Pick<Entry, "id">, message: Message): string {
  return `[${shortId(entry)}] ${speakerOf(message)}`;
}

function speakerOf(message: Message): string {
  if (message.role === "tool") return `${message.name} ${message.isError ? "error" : "result"}`;
  if (message.role === "user") return message.source === "user" ? "user" : "reminder";
  return "assistant";
}

/** A message as plain text, without its reasoning. */
export function plainText(message: Message): string {
  return message.content
    .flatMap((block) => {
      if (block.type === "tool_call") return `${block.name}(${JSON.stringify(block.input)})`;
      if (block.type === "image") return "[image]";
      return block.type === "text" ? block.text : [];
    })
    .join("\n");
}

/** Text of about `tokens` at most: whole, or its head and tail. */
export function clip(text: string, tokens: number): string {
  let clipped = text;
  let half = text.length / 2;
  // The ends may be denser than the middle, so one cut is not always enough.
  for (let size = estimateTokens(text); size > tokens && half > 0; size = estimateTokens(clipped)) {
    half = Math.max(0, Math.floor(half * Math.min(0.95, tokens / size)));
    clipped = `${headOf(text, half)}\n[${text.length - 2 * half} characters left out]\n${tailOf(text, half)}`;
  }
  return clipped;
}

/** Wraps text in a tag that the text itself cannot close. */
export function fenced(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(new RegExp(`<(?=\\s*/\\s*${tag})`, "gi"), "&lt;")}\n</${tag}>`;
}
