import { isDeepStrictEqual } from "node:util";
import { type ApprovalRequest, textOf } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { printable } from "../../terminal-text.ts";
import { hasLongRules } from "../approval/dialog.ts";
import { rulesView } from "../approval/dialog-view.ts";
import { clip, countOf, fold, hang, reveal, wrap } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Canvas } from "../theme.ts";
import { diffSummary, diffView } from "./diff-view.ts";
import { elapsed, spinner } from "./progress.ts";
import type { RunningTool, ToolItem } from "./transcript.ts";

const INDENT = "    ";
const OUTPUT_ROWS = 6;
const DIFF_ROWS = 200;

/** Everything that an approval covers, however long. */
export function proposalView(request: ApprovalRequest, markdown: Markdown, canvas: Canvas): string[] {
  const { call, subject, preview } = request;
  const { width, theme } = canvas;
  if (preview?.type === "plan") {
    return [theme.warning("● ") + theme.strong("Plan"), "", ...markdown.render(reveal(preview.text), width)];
  }
  const title = fold(`${theme.strong(reveal(call.name))} ${reveal(subject)}`, width - 2);
  const diff = preview?.type === "diff" ? diffView(preview.hunks, inner(canvas)) : [];
  const rules = hasLongRules(request)
    ? [theme.muted('"Always" would allow:'), ...rulesView(request, inner(canvas))]
    : [];
  return [...hang(theme.warning("● "), title), ...hang(INDENT, [...diff, ...rules])];
}

export function runningView(tool: RunningTool, isAnnounced: boolean, now: number, canvas: Canvas): string[] {
  const { theme } = canvas;
  const time = ` ${elapsed(now - tool.startedAt)}`;
  const title = isAnnounced ? `  ${theme.accent(spinner(now))} ${theme.muted("Running")}` : undefined;
  const heading = title ?? `${theme.accent(spinner(now))} ${titleOf(tool, canvas.width - 2 - time.length, canvas)}`;
  const output = outputLines(tool.output).slice(-OUTPUT_ROWS);
  return [heading + theme.muted(time), ...hang(INDENT, quiet(output, inner(canvas)))];
}

export function finishedView(item: ToolItem, canvas: Canvas): string[] {
  const { theme } = canvas;
  const { result, proposal } = item;
  const bullet = result.message.isError ? theme.bad("● ") : theme.good("● ");
  const heading = proposal ? [] : [bullet + titleOf(item, canvas.width - 2, canvas)];
  return [...heading, ...hang(theme.muted("  └ "), outcomeOf(item, inner(canvas)))];
}

function outcomeOf({ result, proposal }: ToolItem, canvas: Canvas): string[] {
  const { width, theme } = canvas;
  const { details, message } = result;
  const output = outputLines(textOf(message));
  if (details?.type === "diff") {
    const summary = theme.muted(`${details.created ? "Created" : "Changed"} ${diffSummary(details.hunks)}`);
    const wasShown = isDeepStrictEqual(proposal?.preview, details);
    return [summary, ...(wasShown ? [] : diffView(details.hunks, canvas, DIFF_ROWS))];
  }
  if (details?.type === "command") {
    // The result of a failed command begins with how it ended.
    const status = message.isError ? output.splice(0, 1).flatMap((line) => wrap(theme.bad(line), width)) : [];
    const hidden = output.length - OUTPUT_ROWS;
    const note = hidden > 0 ? [`… ${countOf(hidden, "earlier line")}`] : [];
    return [...quiet([...note, ...output.slice(-OUTPUT_ROWS)], canvas), ...status];
  }
  if (message.isError) {
    const text = clip(output.slice(0, OUTPUT_ROWS).join(" "), width * (OUTPUT_ROWS - 1));
    return wrap(text, width).map((line) => (result.denied ? theme.warning : theme.bad)(line));
  }
  const summary = output.length === 1 ? output.join() : countOf(output.length, "line");
  return quiet([details && "text" in details ? printable(details.text) : summary], canvas);
}

function titleOf({ call, subject }: Pick<ToolItem, "call" | "subject">, width: number, { theme }: Canvas): string {
  const name = clip(printable(call.name), Math.floor(width / 2));
  return `${theme.strong(name)} ${clip(printable(subject), width - stringWidth(name) - 1)}`;
}

/** A carriage return redraws a line, as progress bars do, so only what follows the last one counts. */
function outputLines(output: string): string[] {
  const lines = output.split("\n").map((line) => printable(line.trimEnd().split("\r").at(-1) ?? ""));
  return lines.filter((line) => line.trim());
}

function quiet(lines: string[], { width, theme }: Canvas): string[] {
  return lines.map((line) => theme.muted(clip(line, width)));
}

function inner(canvas: Canvas): Canvas {
  return { ...canvas, width: canvas.width - INDENT.length };
}
