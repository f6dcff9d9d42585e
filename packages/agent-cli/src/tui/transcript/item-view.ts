import { headOf } from "@haru/agent-sdk";
import { printable } from "../../terminal-text.ts";
import { PROMPT } from "../input/editor-view.ts";
import { clip, fold, hang, wrap } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { questionView } from "../picker/picker-view.ts";
import type { Canvas } from "../theme.ts";
import { finishedView, proposalView } from "./tool-view.ts";
import type { Item } from "./transcript.ts";

export const REASONING = "∴ ";
const DIVIDER_WIDTH = 40;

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
      return hang(
        theme.accent(PROMPT),
        plainLines(item.text, width - PROMPT.length).map((line) => theme.strong(line)),
      );
    case "reply":
      return markdown.render(item.text, width);
    case "reasoning":
      return reasoningView(item.text, canvas);
    case "output":
      return plainLines(item.text, width);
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

/** Pasted code keeps its indentation, and a table its columns. */
function plainLines(text: string, width: number): string[] {
  return text
    .trimEnd()
    .split("\n")
    .flatMap((line) => (/^\s|\t/.test(line) ? fold : wrap)(line, width));
}
