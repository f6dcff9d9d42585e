import { counted, describeRetry, type Job, printable, type Todo } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { clip, hang, trimTo, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { outputLines } from "../transcript/outcome-view.ts";
import { elapsed, spinner } from "../transcript/progress.ts";
import { describeTodos, todoView } from "../transcript/todo-view.ts";
import type { Transcript } from "../transcript/transcript.ts";

export interface Activity {
  /** On the clock of `turnStartedAt` and of the transcript. */
  now: number;
  turnStartedAt: number | undefined;
  transcript: Transcript;
  queue: string[];
  /** A request that waits for a pause in typing, or one that is `open`. */
  waiting?: "approval" | "question" | "open";
  hasDraft: boolean;
  todos: Todo[];
  showsTodos: boolean;
  jobs: Job[];
}

const LIST_ROWS = 3;
const TODO_ROWS = 5;

/** What the turn is doing, what is left to do, and what waits for it. */
export function activityView(activity: Activity, canvas: Canvas): string[] {
  if (activity.waiting === "open") return [];
  const inner = { ...canvas, width: canvas.width - 2 };
  const lists = [...todosView(activity, inner), ...jobsView(activity, inner), ...queueView(activity.queue, inner)];
  return [...progressView(activity, canvas), ...hang("  ", lists)];
}

function progressView(activity: Activity, { width, theme, say }: Canvas): string[] {
  const { now, turnStartedAt, transcript, waiting, hasDraft, todos } = activity;
  if (waiting) {
    const approval = hasDraft ? "Approval needed: pause typing to answer" : "Approval needed";
    return wrap(theme.warning(say(waiting === "question" ? "Pause typing to answer" : approval)), width);
  }
  if (turnStartedAt === undefined) return [];
  const marker = `${theme.accent(spinner(now))} `;
  if (transcript.retry) {
    const { event, at } = transcript.retry;
    const delayMs = Math.ceil((at + event.delayMs - now) / 1000) * 1000;
    const text = delayMs > 0 ? describeRetry({ ...event, delayMs }) : `Trying again: ${event.error.message}`;
    return hang(marker, wrap(theme.warning(clip(say(printable(text)), 3 * width)), width - 2));
  }
  const hint = theme.muted(`${say(elapsed(now - turnStartedAt))} · ${say("esc to stop")}`);
  const { text, reasoning } = transcript.stream;
  const task = todos.find(({ status }) => status === "in_progress")?.activeForm;
  const doing = transcript.progress
    ? say(printable(transcript.progress))
    : printable(task || say(reasoning && !text ? "Thinking" : "Working"));
  return [trimTo(`${marker}${clip(doing, Math.max(8, width - 24))} ${hint}`, width)];
}

/** A long list shows the part around the current task. One that is all done has moved to the transcript. */
function todosView({ todos, showsTodos }: Activity, canvas: Canvas): string[] {
  const open = todos.findIndex(({ status }) => status !== "completed");
  if (open < 0) return [];
  const { width, theme, say } = canvas;
  const count = describeTodos(todos, canvas);
  if (!showsTodos) return [theme.muted(clip(`${count} · ${say("ctrl+t shows the list")}`, width))];
  const current = todos.findIndex(({ status }) => status === "in_progress");
  const first = Math.max(0, Math.min((current < 0 ? open : current) - 1, todos.length - TODO_ROWS));
  const rows = todos
    .slice(first, first + TODO_ROWS)
    .flatMap((todo) => todoView(todo, { ...canvas, isExpanded: false }));
  return todos.length > TODO_ROWS ? [...rows, theme.muted(clip(`… ${count}`, width))] : rows;
}

function jobsView({ jobs }: Activity, { width, theme, say }: Canvas): string[] {
  const running = jobs.filter(({ isRunning }) => isRunning);
  const rows = running.slice(0, LIST_ROWS).map(({ command, tail }) => {
    const latest = outputLines(tail).at(-1)?.trim();
    const title = clip(printable(command), Math.floor(width / 2));
    const room = width - stringWidth(title) - 3;
    const full = [say("in the background"), ...(latest ? [latest] : [])].join(" · ");
    const about = latest && stringWidth(full) > room ? `· ${latest}` : full;
    return `${theme.accent("◌")} ${title} ${theme.muted(clip(about, room))}`;
  });
  const hidden = running.length - rows.length;
  return hidden > 0 ? [...rows, theme.muted(clip(say(`and ${counted(hidden, "more job")}`), width))] : rows;
}

function queueView(queue: string[], { width, theme, say }: Canvas): string[] {
  const rows = queue.slice(0, LIST_ROWS).map((text) => `↳ ${say("queued")}: ${printable(text)}`);
  if (queue.length > LIST_ROWS) rows.push(say(`and ${counted(queue.length - LIST_ROWS, "more message")}`));
  return rows.map((row) => theme.muted(clip(row, width)));
}
