import { estimateTokens } from "@haru/agent-core";
import { hasMessage } from "../../timeline/views.ts";
import type { Replacement } from "./entries.ts";
import { clip, headingOf, plainText } from "./entry-text.ts";
import { type Passage, passageTokens } from "./pieces.ts";
import type { Plan } from "./plan.ts";
import { recordsOf } from "./records.ts";
import { tokensOf } from "./size.ts";
import { type SummaryJob, summarize, tooLong } from "./summarizer.ts";
import type { Item } from "./view.ts";

/** Tokens that the summariser reads of each. Masked output can add up to many windows. */
const EXCERPT = { output: 4000, masked: 150, request: 500 };
const MAX_MERGE_PIECES = 8;
const OLDEST_LEFT_OUT = "The oldest part of the conversation is not covered here. History can search it.";

/** Summarises the plan's span. Earlier summaries in it are carried on as they are, until they outgrow their room. */
export async function writeReplacement(
  job: SummaryJob,
  items: readonly Item[],
  { span, summaryRoom }: Plan,
  summaryShare: number,
): Promise<Replacement> {
  const originals = span.filter((item) => !item.sources);
  const aim = Math.min(tokensOf(originals) * summaryShare, summaryRoom / 2);
  const sources = originals.length > 0 ? await summarize(job, passagesOf(items, span), 1, aim) : [];
  const carried = span.flatMap(({ entry }) => (entry.type === "compaction" && entry.summary ? entry.summary.text : []));

  let text = [...carried, ...sources].join("\n\n");
  const allSources = [...span.flatMap((item) => item.sources ?? []), ...sources];
  if (estimateTokens(text) > summaryRoom && allSources.length > 1) {
    const merged = await merge(job, allSources, Math.min(estimateTokens(text) * summaryShare, summaryRoom / 2));
    if (estimateTokens(merged) < estimateTokens(text)) text = merged;
  }
  if (estimateTokens(text) >= tokensOf(span)) throw tooLong();
  return { replaced: span.map((item) => item.entry.id), text, sources, records: recordsOf(job.timeline.entries) };
}

/** The span as it first happened. A request that stays is included, since the work done for it makes no sense alone. */
function passagesOf(items: readonly Item[], span: readonly Item[]): Passage[] {
  const inSpan = new Set(span);
  const turns = new Set(span.map((item) => item.turn));
  const last = items.findLastIndex((item) => inSpan.has(item));
  return items.slice(0, last + 1).flatMap((item) => {
    const { entry } = item;
    if (!hasMessage(entry) || (entry.type === "context" && entry.pinned)) return [];
    const passage = (tokens: number): Passage => ({
      heading: headingOf(entry, entry.message),
      text: clip(plainText(entry.message), tokens),
    });
    if (!inSpan.has(item)) return entry.type === "prompt" && turns.has(item.turn) ? passage(EXCERPT.request) : [];
    return passage(entry.type !== "result" ? Infinity : item.isMasked ? EXCERPT.masked : EXCERPT.output);
  });
}

/** Always starts again from first-level summaries, so that no fact is retold more than twice. */
async function merge(job: SummaryJob, sources: readonly string[], aim: number): Promise<string> {
  const passages = sources.map((text) => ({ heading: "Summary of a part", text }));
  let room = job.pieceTokens * MAX_MERGE_PIECES;
  const lastLeftOut = passages.findLastIndex((passage) => {
    room -= passageTokens([passage]);
    return room < 0;
  });
  const merged = await summarize(job, passages.slice(lastLeftOut + 1), 2, aim);
  return (lastLeftOut < 0 ? merged : [OLDEST_LEFT_OUT, ...merged]).join("\n\n");
}
