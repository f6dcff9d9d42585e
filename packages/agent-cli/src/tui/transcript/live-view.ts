import { tailOf } from "@haru/agent-sdk";
import { fold, lastOf, spaced, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { markedAsReasoning, REASONING, reasoningView } from "./item-view.ts";
import { linkTo } from "./items.ts";
import { runningView } from "./tool-view.ts";
import type { Transcript } from "./transcript.ts";

const REASONING_ROWS = 3;

/** The unfinished end of the transcript, with the gap above it. No more than `maxRows` of a reply are laid out. */
export function liveView(
  { transcript, now }: { transcript: Transcript; now: number },
  reply: string[],
  maxRows: number,
  canvas: Canvas,
): string[] {
  // A question has its dialog, and waits for the user rather than runs.
  const running = transcript.running.filter(({ call }) => call.name !== "AskUserQuestion");
  const links = running.map((tool) => {
    const { proposal, isTyped } = linkTo(transcript.items.at(-1), tool.call);
    return { tool, isAnnounced: Boolean(proposal || isTyped) };
  });
  // The call that continues the item above has to come first.
  const tools = links
    .toSorted((a, b) => Number(b.isAnnounced) - Number(a.isAnnounced))
    .flatMap(({ tool, isAnnounced }) => [...(isAnnounced ? [] : [""]), ...runningView(tool, isAnnounced, now, canvas)]);
  const text = lastOf(reply, maxRows).flatMap((line) => fold(line, canvas.width));
  const streamed = spaced([thinkingView(transcript.stream.reasoning, text.length > 0, maxRows, canvas), text]);
  return [...(streamed.length > 0 ? ["", ...streamed] : []), ...tools];
}

function thinkingView(reasoning: string, isOver: boolean, maxRows: number, canvas: Canvas): string[] {
  if (!reasoning.trim()) return [];
  const { width, theme, isExpanded } = canvas;
  if (isExpanded) return lastOf(reasoningView(tailOf(reasoning, Math.min(maxRows * width, 8_000)), canvas), maxRows);
  if (isOver) return reasoningView(reasoning, canvas);
  const paragraph = tailOf(reasoning, 2_000).trimEnd().split("\n").at(-1) ?? "";
  const lines = lastOf(wrap(paragraph.replaceAll("**", ""), width - REASONING.length), REASONING_ROWS);
  return markedAsReasoning(lines, theme);
}
