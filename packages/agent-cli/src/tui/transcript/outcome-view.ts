import { isDeepStrictEqual } from "node:util";
import { type AgentReport, counted, formatTokens, headOf, printable, textOf } from "@haru/agent-sdk";
import { ENGLISH } from "../language/say.ts";
import { clip, fold, foldedView, spaced, wrap } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Canvas, Style } from "../theme.ts";
import { type Diff, type DiffLimits, diffCounts, diffView, WHOLE } from "./diff-view.ts";
import type { ToolItem } from "./items.ts";
import { elapsed } from "./progress.ts";
import { describeTodos, todoView } from "./todo-view.ts";

/** What a call gave. A `result` line closes the `body`, or comes before a `detail` that needs the room. */
export interface Outcome {
  body?: string[];
  result?: string[];
  detail?: string[];
}

const NO_OUTPUT = "(no output)";
const OUTPUT_ROWS = 5;
/** The user asked for this output, so more of it is shown. */
const TYPED_ROWS = 30;
const FOLDED_DIFF: DiffLimits = { rows: 40, length: 500 };

export function outcomeOf(item: ToolItem, markdown: Markdown, canvas: Canvas): Outcome {
  const { width, theme, say, isExpanded } = canvas;
  const { details, message, denied } = item.result;
  const note = (text: string): string[] => [theme.muted(clip(text, width))];
  const whole = (): string[] => (isExpanded ? styled(textOf(message), theme.muted, canvas) : []);

  if (details?.type === "diff") return diffOutcome(item, details, markdown, canvas);
  if (details?.type === "command" && details.jobId && item.call.input.run_in_background && !isExpanded) {
    return { result: note(say("Started in the background")) };
  }
  if (details?.type === "command") return commandOutcome(item, canvas);
  if (details?.type === "agent") {
    const detail = isExpanded ? agentDetail(textOf(message), markdown, canvas) : [];
    return { result: reportView(details, canvas), detail };
  }
  if (message.isError) return { result: briefView(textOf(message), denied ? theme.warning : theme.bad, canvas) };
  if (details?.type === "todos") {
    const { todos } = details;
    return { body: todos.flatMap((todo) => todoView(todo, canvas)), result: note(describeTodos(todos, canvas)) };
  }
  if (details?.type === "summary") {
    // The summary of a question is the user's answer.
    const speaker = item.call.name === "AskUserQuestion" ? { ...canvas, say: ENGLISH } : canvas;
    return { result: briefView(details.text, theme.muted, speaker), detail: whole() };
  }

  const lines = outputLines(textOf(message));
  const images = message.content.filter(({ type }) => type === "image").length;
  const pictures = images > 0 ? note(say(counted(images, "image"))) : [];
  if (lines.length === 0) return { result: images > 0 ? pictures : note(say("Done")) };
  const shown = isExpanded ? whole() : [...note(lines[0] ?? ""), ...foldedView(lines.length - 1, canvas)];
  return { body: [...shown, ...pictures] };
}

/** A carriage return redraws a line, as progress bars do, so only what follows the last one counts. */
export function outputLines(output: string, keepsBlanks = false): string[] {
  const lines = output
    .trimEnd()
    .split("\n")
    .map((line) => printable(line.trimEnd().split("\r").at(-1) ?? ""));
  return keepsBlanks && output.trim() ? lines : lines.filter((line) => line.trim());
}

function styled(output: string, style: Style, { width }: Canvas): string[] {
  return outputLines(output, true).flatMap((line) => fold(line, width).map((part) => style(part)));
}

function diffOutcome(item: ToolItem, diff: Diff & { created: boolean }, markdown: Markdown, canvas: Canvas): Outcome {
  const { theme, say, isExpanded } = canvas;
  const { added, removed } = diffCounts(diff.hunks);
  const counts = diff.created ? theme.good(`+${added}`) : `${theme.good(`+${added}`)} ${theme.bad(`-${removed}`)}`;
  const wasShown = isDeepStrictEqual(item.proposal?.preview, diff);
  return {
    result: wrap(`${theme.muted(say(diff.created ? "Created" : "Changed"))} ${counts}`, canvas.width),
    detail: wasShown ? [] : diffView(diff, isExpanded ? WHOLE : FOLDED_DIFF, markdown, canvas),
  };
}

function commandOutcome({ result: { message }, isTyped }: ToolItem, canvas: Canvas): Outcome {
  const { width, theme, say, isExpanded } = canvas;
  const lines = outputLines(textOf(message), isTyped || isExpanded);
  // The result of a failed command begins with how it ended.
  const result = message.isError ? wrap(theme.bad(say(headOf(lines.shift() ?? "", 500))), width) : [];
  if (lines.length === 1 && lines[0] === NO_OUTPUT) lines[0] = say(NO_OUTPUT);
  const style: Style = isTyped ? (line) => line : theme.muted;
  if (isExpanded) return { body: styled(lines.join("\n"), style, canvas), result };
  const rows = isTyped ? TYPED_ROWS : OUTPUT_ROWS;
  // Folding one line away would save nothing.
  const tail = lines.length > rows + 1 ? lines.slice(-rows) : lines;
  const body = [...foldedView(lines.length - tail.length, canvas), ...tail.map((line) => style(clip(line, width)))];
  return { body, result };
}

function briefView(text: string, style: Style, canvas: Canvas): string[] {
  const { width, say, isExpanded } = canvas;
  const lines = outputLines(text);
  if (isExpanded) return lines.flatMap((line) => wrap(style(say(line)), width));
  const rows = lines
    .slice(0, OUTPUT_ROWS)
    .flatMap((line) => wrap(style(clip(say(headOf(line, 2_000)), 3 * width)), width));
  return [...rows, ...foldedView(lines.length - OUTPUT_ROWS, canvas)];
}

function reportView({ end, calls, tokens, durationMs }: AgentReport, { width, theme, say }: Canvas): string[] {
  const endings: Record<string, string> = {
    interrupted: "Interrupted before it finished",
    declined: "Stopped by a refusal",
    max_rounds: "Stopped at its limit of rounds",
    max_budget: "Stopped at the spending limit",
  };
  const ending = end === "completed" ? theme.muted(say("Done")) : theme.warning(say(endings[end] ?? "Did not finish"));
  const counts = [say(counted(calls, "call")), say(`${formatTokens(tokens)} tokens`), say(elapsed(durationMs))];
  return wrap(ending + theme.muted(` · ${counts.join(" · ")}`), width);
}

/** The subagent's own report, and then haru's record of what it did. */
function agentDetail(text: string, markdown: Markdown, canvas: Canvas): string[] {
  const { width, theme } = canvas;
  const [report = "", ...record] = printable(text).split(/<\/?system-reminder>/);
  const said = markdown.render(report, width).flatMap((line) => fold(line, width));
  const recorded = outputLines(record.join("\n")).flatMap((line) => wrap(theme.muted(line), width));
  return spaced([said, recorded]);
}
