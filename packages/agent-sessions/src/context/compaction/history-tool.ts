import { type Content, escapeRegExp, headOf, type Message, type Tool, tailOf, textBlock } from "@haru/agent-core";
import * as z from "zod";
import type { Entry } from "../../timeline/entries.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { hasMessage } from "../../timeline/views.ts";
import { headingOf, plainText, shortId } from "./entry-text.ts";

const NAME = "History";
const PAGE_CHARS = 8000;
const MAX_MATCHES = 15;
const MAX_IMAGES = 4;
const EXCERPT = { before: 80, after: 200 };

type Said = Extract<Entry, { message: Message }>;

/** Reaches what compaction took out of the request. What was rewound is not part of the conversation. */
export function historyTool(timeline: Timeline): Tool<{ query: string; offset?: number }> {
  return {
    name: NAME,
    description: "Search this conversation's original messages by words, or reread one by its id, after compaction.",
    input: z.object({ query: z.string().trim().min(1), offset: z.int().min(0).optional() }),
    tier: "read",
    subject: ({ query }) => query,
    async run({ query, offset = 0 }) {
      const said = timeline.entries.filter(hasMessage);
      const id = query.replace(/^\[|\]$/g, "").toLowerCase();
      const named = said.find((entry) => shortId(entry) === id);
      return { content: named ? reread(named, offset) : [textBlock(search(said, query, offset))] };
    },
  };
}

function reread(entry: Said, offset: number): Content[] {
  const text = plainText(entry.message);
  if (offset > 0 && offset >= text.length) throw new Error(`That entry has only ${text.length} characters.`);
  const page = headOf(text.slice(offset), PAGE_CHARS);
  const end = offset + page.length;
  const more = end < text.length ? `\n[${text.length - end} more characters: use offset ${end}.]` : "";
  const images = offset === 0 ? entry.message.content.filter((block) => block.type === "image") : [];
  return [textBlock(`${headingOf(entry, entry.message)}\n${page}${more}`), ...images.slice(0, MAX_IMAGES)];
}

/** Entries that hold every word, newest first. */
function search(said: readonly Said[], query: string, offset: number): string {
  const words = query
    .normalize("NFC")
    .split(/\s+/)
    .map((word) => new RegExp(escapeRegExp(word), "iu"));
  const matches: string[] = [];
  for (const entry of said.toReversed()) {
    const text = searchableText(entry.message);
    if (!words.every((word) => word.test(text))) continue;
    if (matches.length === offset + MAX_MATCHES) {
      matches.push(`[There are older matches: use offset ${matches.length}, or more words.]`);
      break;
    }
    matches.push(`${headingOf(entry, entry.message)}: ${excerpt(text, words[0]?.exec(text)?.index ?? 0)}`);
  }
  return matches.slice(offset).join("\n") || `No ${offset > 0 ? "further " : ""}message matches.`;
}

/** Leaves out this tool's own calls and results, or each search would find itself. */
function searchableText(message: Message): string {
  if (message.role === "tool" && message.name === NAME) return "";
  if (message.role !== "assistant") return plainText(message).normalize("NFC");
  const content = message.content.filter((block) => block.type !== "tool_call" || block.name !== NAME);
  return plainText({ ...message, content }).normalize("NFC");
}

function excerpt(text: string, index: number): string {
  const around = tailOf(text.slice(0, index), EXCERPT.before) + headOf(text.slice(index), EXCERPT.after);
  return around.replace(/\s+/g, " ").trim();
}
