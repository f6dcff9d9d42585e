import { counted, headOf, printable } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { band, clip, foldedView, hang, wrap, wrapOrFold } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { questionView } from "../picker/picker-view.ts";
import type { Canvas, Theme } from "../theme.ts";
import { commandView } from "./command-view.ts";
import { type Item, isOwn } from "./items.ts";
import { receiptView, withoutImitatedReceipts } from "./receipt-view.ts";
import { finishedView, isMention, isTodoUpdate, proposalView } from "./tool-view.ts";
import { welcomeView } from "./welcome-view.ts";

export const REASONING = "∴ ";
const DIVIDER_WIDTH = 40;
/** A longer prompt is folded to its first and last lines, where the request usually is. */
const PROMPT_LINES = { most: 12, head: 5, tail: 3, length: 1_500 };

/** An item's lines, with the gap above them. Only lines of code can be wider than the canvas. */
export function itemView(item: Item, markdown: Markdown, canvas: Canvas): string[] {
  if (item.type === "tool" && isTodoUpdate(item) && !canvas.isExpanded) return [];
  if (item.type === "tool" && item.isReported && (item.proposal || isOwn(item.call))) return [];
  const body = bodyOf(item, markdown, canvas);
  const lines = item.type === "receipt" ? body : withoutImitatedReceipts(body);
  const continues = item.type === "tool" && (item.proposal || item.isTyped || (isMention(item) && !canvas.isExpanded));
  return continues ? lines : ["", ...lines];
}

/** Folded to its first words, unless the canvas is expanded. */
export function reasoningView(reasoning: string, { width, theme, isExpanded }: Canvas): string[] {
  const room = width - REASONING.length;
  const text = printable(isExpanded ? reasoning : headOf(reasoning.trim(), 3 * width)).replaceAll("**", "");
  const lines = isExpanded ? wrap(text.trim(), room) : [clip(text.replace(/\s+/g, " "), room)];
  return markedAsReasoning(lines, theme);
}

export function markedAsReasoning(lines: string[], theme: Theme): string[] {
  const quiet = lines.map((line) => theme.muted(theme.emphasis(line)));
  return hang(theme.muted(REASONING), quiet);
}

function bodyOf(item: Item, markdown: Markdown, canvas: Canvas): string[] {
  const { width, theme, say } = canvas;
  switch (item.type) {
    case "welcome":
      return welcomeView(item, canvas);
    case "prompt":
      return promptView(item, canvas);
    case "reply":
      return markdown.render(printable(item.text), width);
    case "answer":
      return printable(item.text)
        .trimEnd()
        .split("\n")
        .flatMap((line) => wrapOrFold(line, width));
    case "receipt":
      return receiptView(item.receipt, canvas);
    case "reasoning":
      return reasoningView(item.text, canvas);
    case "output":
      return commandView(item.blocks ?? [{ type: "text", text: item.text }], markdown, canvas);
    case "divider": {
      const text = clip(say(printable(item.text)), width - 6);
      const rest = Math.max(2, Math.min(width, DIVIDER_WIDTH) - stringWidth(text) - 4);
      return [`${theme.faint("──")} ${theme.muted(text)} ${theme.faint("─".repeat(rest))}`];
    }
    case "summary": {
      const parts = printable(item.text).split(" · ");
      return hang(theme.faint("◇ "), wrap(theme.muted(parts.map((part) => say(part)).join(" · ")), width - 2));
    }
    case "notice":
      return wrap(theme[item.tone](say(printable(item.text))), width);
    case "proposal":
      return proposalView(item.request, markdown, canvas, item.result);
    case "question":
      return questionView(item.question, canvas);
    case "tool":
      return finishedView(item, markdown, canvas);
  }
}

function promptView({ text, images = 0 }: Item & { type: "prompt" }, canvas: Canvas): string[] {
  const { width, theme, say, isExpanded } = canvas;
  const room = width - 2;
  const isShell = text.startsWith("!");
  const all = printable(isShell ? text.slice(1).trimStart() : text)
    .trimEnd()
    .split("\n");
  const { most, head, tail, length } = PROMPT_LINES;
  const rowsOf = (lines: string[]): string[] =>
    lines.flatMap((line) => {
      const shown = isExpanded || line.length <= length ? line : `${headOf(line, length)}…`;
      return wrapOrFold(shown, room).map((row) => theme.strong(row));
    });
  const rows =
    isExpanded || all.length <= most
      ? rowsOf(text.trim() ? all : [])
      : [
          ...rowsOf(all.slice(0, head)),
          ...foldedView(all.length - head - tail, { ...canvas, width: room }),
          ...rowsOf(all.slice(-tail)),
        ];
  if (images > 0) rows.push(theme.muted(clip(`+ ${say(counted(images, "image"))}`, room)));
  return hang(theme.accent(isShell ? "! " : "❯ "), rows).map((row) => band(row, width, theme.surface));
}
