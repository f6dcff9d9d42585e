import { headOf } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { printable } from "../../terminal-text.ts";
import { PROMPT } from "../input/editor-view.ts";
import { clip, fold, hang, TAB, wrap } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { questionView } from "../picker/picker-view.ts";
import type { Canvas } from "../theme.ts";
import { finishedView, proposalView } from "./tool-view.ts";
import type { Item } from "./transcript.ts";

export const REASONING = "∴ ";
const DIVIDER_WIDTH = 40;
const MIN_COLUMN = 20;

/** An item's lines, with the gap above them. Only lines of code can be wider than the canvas. */
export function itemView(item: Item, markdown: Markdown, canvas: Canvas): string[] {
  const lines = bodyOf(item, markdown, canvas);
  return item.type === "tool" && item.proposal ? lines : ["", ...lines];
}

/** Reasoning, folded to its first words. */
export function reasoningView(text: string, { width, theme }: Canvas): string[] {
  const words = headOf(text.trim(), 2 * width)
    .replaceAll("**", "")
    .replace(/\s+/g, " ");
  return [theme.muted(clip(REASONING + words, width))];
}

function bodyOf(item: Item, markdown: Markdown, canvas: Canvas): string[] {
  const { width, theme } = canvas;
  switch (item.type) {
    case "welcome":
      return [
        `${theme.strong(theme.accent("haru"))} ${theme.muted("하루")}`,
        ...fold(theme.muted(printable(item.name ? `${item.cwd} · ${item.name}` : item.cwd)), width),
      ];
    case "prompt":
      return hang(theme.accent(PROMPT), promptLines(item.text, canvas));
    case "reply":
      return markdown.render(item.text, width);
    case "reasoning":
      return reasoningView(item.text, canvas);
    case "output":
      return item.text
        .trimEnd()
        .split("\n")
        .flatMap((line) => outputLines(line, width));
    case "divider":
      return [theme.muted(clip(`── ${item.text} `.padEnd(Math.min(width, DIVIDER_WIDTH), "─"), width))];
    case "notice":
      return wrap(theme[item.tone](item.text), width);
    case "proposal":
      return proposalView(item.request, markdown, canvas);
    case "question":
      return questionView(item.question, canvas);
    case "tool":
      return finishedView(item, canvas);
  }
}

/** Pasted code keeps its indentation. */
function promptLines(text: string, { width, theme }: Canvas): string[] {
  const room = width - PROMPT.length;
  const lines = text
    .trimEnd()
    .split("\n")
    .flatMap((line) => (/^\s/.test(line) ? fold : wrap)(line, room));
  return lines.map((line) => theme.strong(line));
}

/** A row of a table wraps within its last column, if that leaves room to read it. */
function outputLines(line: string, width: number): string[] {
  const text = line.replaceAll("\t", TAB);
  if (stringWidth(text) <= width) return [text];
  const columns = text.slice(0, text.lastIndexOf("  ") + 2);
  const room = width - stringWidth(columns);
  if (columns.endsWith("  ") && room >= MIN_COLUMN) return hang(columns, wrap(text.slice(columns.length), room));
  return wrap(text, width);
}
