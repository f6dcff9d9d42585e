import { type AssistantMessage, type Content, headOf } from "@haru/agent-core";
import { type Entry, remoteChannel, type SessionListing } from "@haru/agent-sessions";
import { describeTurnEnd } from "../describe.ts";
import { describeReceipt, withoutImitations } from "../receipt-text.ts";

const SHORT_LINES = 8;
const SHORT_LENGTH = 800;

export function markdownOf(
  session: Pick<SessionListing, "id" | "name" | "cwd" | "modified">,
  entries: readonly Entry[],
  { isShort }: { isShort: boolean },
): string {
  const quote = (text: string): string => fenced(isShort ? shortened(text) : text);
  const facts = [session.id, session.cwd, localTime(session.modified)].filter(Boolean).join(" · ");
  const blocks = [`# ${session.name ?? "Session"}`, facts, ...entries.flatMap((entry) => blocksOf(entry, quote))];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function blocksOf(entry: Entry, quote: (text: string) => string): string[] {
  switch (entry.type) {
    case "prompt":
      return [remoteChannel(entry) ? `## You (${entry.channel})` : "## You", plainText(entry.message.content)];
    case "reply":
      return ["## haru", ...entry.message.content.flatMap((block) => replyBlocksOf(block, quote))];
    case "result":
      return [
        `${entry.message.name} ${entry.message.isError ? "failed" : "gave"}:`,
        quote(plainText(entry.message.content)),
      ];
    case "receipt":
      return [describeReceipt(entry.receipt)];
    case "answer":
      return ["## haru", withoutImitations(entry.text)];
    case "compaction":
      return ["> The context was compacted here."];
    case "turn_end": {
      const why = describeTurnEnd(entry.end);
      return why ? [`> ${why}`] : [];
    }
    default:
      return [];
  }
}

function replyBlocksOf(block: AssistantMessage["content"][number], quote: (text: string) => string): string[] {
  if (block.type === "tool_call") return [`**${block.name}**`, quote(JSON.stringify(block.input))];
  return block.type === "text" ? [withoutImitations(block.text)] : [];
}

function plainText(content: Content[]): string {
  return content.map((block) => (block.type === "text" ? block.text : `[${block.type}]`)).join("\n\n");
}

function shortened(text: string): string {
  const start = headOf(text, SHORT_LENGTH).split("\n", SHORT_LINES).join("\n");
  return start === text ? text : `${start}\n… ${text.length - start.length} more characters`;
}

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

export function localTime(time: Date): string {
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}
