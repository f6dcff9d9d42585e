import { describeRetry, tailOf } from "@haru/agent-sdk";
import { printable } from "../../terminal-text.ts";
import type { ScreenState } from "../controller.ts";
import { clip, countOf, fold, hang, lastOf, spaced, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { REASONING, reasoningView } from "../transcript/item-view.ts";
import { elapsed, spinner } from "../transcript/progress.ts";
import { runningView } from "../transcript/tool-view.ts";
import { proposalAbove } from "../transcript/transcript.ts";

const REASONING_ROWS = 3;
const QUEUE_ROWS = 3;

/** The unfinished end of the transcript, with the gap above it. No more than `maxRows` of a reply are laid out. */
export function outputView(state: ScreenState, reply: string[], maxRows: number, canvas: Canvas): string[] {
  const { transcript, now } = state;
  const tools = transcript.running.flatMap((tool) => {
    const isAnnounced = proposalAbove(transcript, tool.call) !== undefined;
    return [...(isAnnounced ? [] : [""]), ...runningView(tool, isAnnounced, now, canvas)];
  });
  const text = lastOf(reply, maxRows).flatMap((line) => fold(line, canvas.width));
  const streamed = spaced([thinkingView(transcript.stream.reasoning, text.length > 0, canvas), text]);
  return [...(streamed.length > 0 ? ["", ...streamed] : []), ...tools];
}

/** What the turn is doing, and what waits for it. */
export function activityView(state: ScreenState, canvas: Canvas): string[] {
  const { width, theme } = canvas;
  const queued = state.queue.slice(0, QUEUE_ROWS).map((text) => clip(`  queued: ${printable(text)}`, width));
  const hidden = state.queue.length - QUEUE_ROWS;
  if (hidden > 0) queued.push(`  and ${countOf(hidden, "more message")}`);
  return [...progressView(state, canvas), ...queued.map((line) => theme.muted(line))];
}

function progressView(state: ScreenState, { width, theme }: Canvas): string[] {
  const { now, turnStartedAt, transcript, editor } = state;
  if (turnStartedAt === undefined || state.dialog || state.picker) return [];
  if (state.isQuestionPending) return wrap(theme.warning("Pause typing to answer"), width);
  if (state.isApprovalPending) {
    return wrap(theme.warning(editor.text ? "Approval needed: pause typing to answer" : "Approval needed"), width);
  }
  const marker = `${theme.accent(spinner(now))} `;
  if (transcript.retry) {
    const { event, at } = transcript.retry;
    const delayMs = Math.ceil((at + event.delayMs - now) / 1000) * 1000;
    const text = delayMs > 0 ? describeRetry({ ...event, delayMs }) : `Trying again: ${event.error.message}`;
    return hang(marker, wrap(theme.warning(printable(text)), width - 2));
  }
  const hint = theme.muted(`${elapsed(now - turnStartedAt)} · esc to stop`);
  if (transcript.running.length > 0) return [`  ${hint}`];
  const { text, reasoning } = transcript.stream;
  return [`${marker}${reasoning && !text ? "Thinking" : "Working"} ${hint}`];
}

function thinkingView(reasoning: string, isOver: boolean, canvas: Canvas): string[] {
  if (!reasoning.trim()) return [];
  if (isOver) return reasoningView(reasoning, canvas);
  const { width, theme } = canvas;
  const paragraph = reasoning.trimEnd().split("\n").at(-1) ?? "";
  const lines = lastOf(wrap(tailOf(paragraph, 2_000), width - REASONING.length), REASONING_ROWS);
  return hang(REASONING, lines).map((line) => theme.muted(line));
}
