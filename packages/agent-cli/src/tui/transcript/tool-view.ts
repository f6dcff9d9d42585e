import { type ApprovalRequest, counted, printable, reveal, type ToolDetails, type ToolResult } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { hasLongRules } from "../approval/approval.ts";
import { rulesView } from "../approval/approval-view.ts";
import { clip, fold, hang, trimTo, wrap } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Canvas } from "../theme.ts";
import { diffView, WHOLE } from "./diff-view.ts";
import { isOwn, type ToolItem } from "./items.ts";
import { type Outcome, outcomeOf, outputLines } from "./outcome-view.ts";
import { elapsed, spinner } from "./progress.ts";
import { type Title, titleOf, titleView, toolName } from "./tool-title.ts";
import type { RunningTool } from "./transcript.ts";

const INDENT = "    ";
const TAIL_ROWS = 5;

/** Everything that an approval covers, however long. */
export function proposalView(
  request: ApprovalRequest,
  markdown: Markdown,
  canvas: Canvas,
  result?: ToolResult,
): string[] {
  const { call, subject, preview, agent } = request;
  const { width, theme, say } = canvas;
  const bullet = result ? bulletOf(result, canvas) : theme.warning("● ");
  if (preview?.type === "plan") return planView(bullet, preview.text, markdown, canvas);
  const inner = narrowed(canvas, INDENT.length);
  const title = fold(`${theme.strong(reveal(toolName(call.name)))} ${reveal(subject)}`, width - 2);
  const asker = agent ? wrap(theme.muted(say(`Asked by the ${reveal(agent.type)} subagent`)), inner.width) : [];
  const diff = preview?.type === "diff" ? diffView(preview, WHOLE, markdown, inner) : [];
  const changes = preview?.type === "changes" ? changesView(preview, markdown, inner) : [];
  const facts =
    preview?.type === "summary" && preview.text
      ? preview.text.split("\n").flatMap((line) => fold(reveal(line), inner.width))
      : [];
  const rules = hasLongRules(request)
    ? [...wrap(theme.muted(say('"Always" would allow:')), inner.width), ...rulesView(request, inner)]
    : [];
  return [...hang(bullet, title), ...hang(INDENT, [...asker, ...diff, ...changes, ...facts, ...rules])];
}

function changesView(
  { files, facts }: ToolDetails & { type: "changes" },
  markdown: Markdown,
  canvas: Canvas,
): string[] {
  const { width, theme, say } = canvas;
  const diffs = files.flatMap((file) => [
    ...fold(theme.strong(reveal(file.path)), width),
    ...diffView(file, WHOLE, markdown, canvas),
    "",
  ]);
  return [...diffs, ...facts.flatMap((fact) => wrap(reveal(say(fact)), width))];
}

/** `isAnnounced` says that the item above already names the call. */
export function runningView(tool: RunningTool, isAnnounced: boolean, now: number, canvas: Canvas): string[] {
  const { width, theme, say } = canvas;
  const inner = narrowed(canvas, INDENT.length);
  const time = ` ${say(elapsed(now - tool.startedAt))}`;
  const marker = theme.accent(spinner(now));
  const title = isAnnounced
    ? `  ${marker} ${theme.muted(say("Running"))}`
    : `${marker} ${titleView(titleOf(tool, tool.agent?.type), narrowed(canvas, 2 + stringWidth(time)))}`;
  const lines = tool.agent ? agentLines(tool.agent, canvas) : outputLines(tool.output).slice(-TAIL_ROWS);
  const body = lines.map((line) => theme.muted(clip(line, inner.width)));
  return [trimTo(title + theme.muted(time), width), ...branches({ body }, canvas)];
}

export function finishedView(item: ToolItem, markdown: Markdown, canvas: Canvas): string[] {
  const { width, theme, say, isExpanded } = canvas;
  const { call, result, proposal, isTyped } = item;
  const inner = narrowed(canvas, INDENT.length);
  const outcome = item.isReported ? {} : outcomeOf(item, markdown, inner);
  if (proposal || isTyped) return branches(outcome, canvas);

  const report = result.details?.type === "agent" ? result.details : undefined;
  const bullet = bulletOf(result, canvas);
  const { plan } = call.input;
  if (call.name === "ExitPlanMode" && typeof plan === "string") {
    return [...planView(bullet, plan, markdown, canvas), ...branches(outcome, canvas)];
  }
  const title: Title = result.details?.type === "todos" ? [say("To-dos"), ""] : titleOf(item, report?.agentType);
  if (isMention(item) && !isExpanded) {
    const parts = [
      theme.muted(clip(title.join(" "), Math.floor((3 * inner.width) / 4))),
      (outcome.result ?? outcome.body)?.[0],
    ];
    return branches({ result: [trimTo(parts.filter(Boolean).join(` ${theme.faint("·")} `), inner.width)] }, canvas);
  }
  const heading = isExpanded
    ? fold(`${theme.strong(title[0])} ${title[1]}`.trimEnd(), width - 2)
    : [titleView(title, narrowed(canvas, 2))];
  const isBrief =
    result.details?.type === "summary" && outcome.result?.length === 1 && !isExpanded && !result.message.isError;
  const oneLine = `${bullet}${heading[0]} ${theme.faint("·")} ${outcome.result?.[0]}`;
  if (isBrief && stringWidth(oneLine) <= width) return [oneLine];
  return [...hang(bullet, heading), ...branches(outcome, canvas)];
}

/** What the user's own prompt brought in is one line under that prompt. */
export function isMention({ call, result }: ToolItem): boolean {
  return isOwn(call) && !result.message.isError;
}

/** An open to-do list is kept up to date above the input, so the transcript shows it only once it is done. */
export function isTodoUpdate({ result: { details } }: ToolItem): boolean {
  return details?.type === "todos" && details.todos.some(({ status }) => status !== "completed");
}

function bulletOf({ message, details, denied }: ToolResult, { theme }: Canvas): string {
  const hasFailed = message.isError || (details?.type === "agent" && details.end !== "completed");
  return hasFailed ? (denied ? theme.warning : theme.bad)("✗ ") : theme.good("● ");
}

function planView(bullet: string, plan: string, markdown: Markdown, { width, theme, say }: Canvas): string[] {
  return [bullet + theme.strong(say("Plan")), "", ...markdown.render(reveal(plan), width)];
}

function agentLines({ calls, current, delay }: NonNullable<RunningTool["agent"]>, { say }: Canvas): string[] {
  if (delay) return [say(printable(delay))];
  if (!current) return [say("Starting")];
  const doing = titleOf(current).join(" ");
  return [calls > 0 ? `${say(counted(calls, "call"))} · ${doing}` : doing];
}

/** Ties an outcome to the heading above it. */
function branches({ body = [], result = [], detail = [] }: Outcome, { theme }: Canvas): string[] {
  const [stem, end] = result.length > 0 ? [body, result] : [body.slice(0, -1), body.slice(-1)];
  return [
    ...stem.map((line) => `  ${theme.faint("│")} ${line}`),
    ...hang(`  ${theme.faint("└")} `, end),
    ...hang(INDENT, detail),
  ];
}

function narrowed(canvas: Canvas, cells: number): Canvas {
  return { ...canvas, width: canvas.width - cells };
}
