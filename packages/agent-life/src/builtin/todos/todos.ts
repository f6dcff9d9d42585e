import type { JsonObject } from "@haru/agent-sdk";
import type { Due, Moment } from "../../dates/calendar.ts";
import { dayOf } from "../../dates/calendar.ts";
import { describeDue, isoOf } from "../../dates/describe.ts";
import { findDue, parseDue } from "../../dates/due.ts";
import { DateError } from "../../dates/pieces.ts";
import { sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { momentOf, textArgument } from "../arguments.ts";
import { checkNewText, labelOf, pick, shownOf } from "../items.ts";
import { changeList, type Editor, type Item } from "../numbered-list.ts";
import { isOverdue, readTodos, TODO_FILE, type Todo, tagOf, withDue } from "./file.ts";

const MAX_TEXT = 1000;
const NO_DUE = /^(?:none|no (?:due )?date|never|(?:기한 ?)?없음)$/i;
const GROUPS = [
  ["Overdue", "기한 지남"],
  ["Today", "오늘"],
  ["Later", "예정"],
  ["No due date", "기한 없음"],
  ["Done", "완료"],
] as const;

export async function addTodo(ctx: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  const moment = momentOf(ctx, input);
  const [typed, when] = [textArgument(input.args.text).replace(/\s+/g, " "), textArgument(input.args.due)];
  const say = sayIn(moment.locale);
  checkNewText(typed, "todo", MAX_TEXT, say);
  const { due, text } = dated(moment, () =>
    when ? { due: dueOf(when, moment), text: typed } : findDue(typed, moment),
  );
  checkNewText(text, "todo", MAX_TEXT, say);
  const tag = due && tagOf(due, moment.zone);
  return change(input, moment, ["Added", "추가함:"], (list) => list.add({ text, tag, isChecked: false }), kit);
}

export async function finishTodo(ctx: SkillContext, input: SkillInput): Promise<SkillResult> {
  const moment = momentOf(ctx, input);
  const say = sayIn(moment.locale);
  return change(input, moment, ["Completed", "완료함:"], (list) => {
    const item = named(list, input);
    if (item.isChecked)
      throw new Error(say(`${labelOf(item)} was already done.`, `이미 완료한 일입니다: ${labelOf(item)}`));
    return list.update(item, { isChecked: true });
  });
}

/** Giving a finished to-do a new date opens it again. */
export async function moveTodo(ctx: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  const moment = momentOf(ctx, input);
  const due = dated(moment, () => dueOf(textArgument(input.args.due), moment));
  const tag = due && tagOf(due, moment.zone);
  return change(
    input,
    moment,
    ["Changed", "변경함:"],
    (list) => list.update(named(list, input), { tag, isChecked: false }),
    kit,
  );
}

export async function removeTodo(ctx: SkillContext, input: SkillInput): Promise<SkillResult> {
  return change(input, momentOf(ctx, input), ["Removed", "삭제함:"], (list) => {
    const item = named(list, input);
    list.remove(item);
    return item;
  });
}

export async function listTodos(ctx: SkillContext, input: SkillInput): Promise<SkillResult> {
  const moment = momentOf(ctx, input);
  const [say, show] = [sayIn(moment.locale), textArgument(input.args.show)];
  const isWanted = filterOf(show, moment);
  const all = await readTodos(input.sources, moment.now);
  const todos = all.filter(isWanted).sort((a, b) => groupOf(a, moment) - groupOf(b, moment) || byDue(a, b));
  const { shown, more } = shownOf(todos, say);
  const lines = GROUPS.flatMap(([en, ko], group) => {
    const members = shown.filter((todo) => groupOf(todo, moment) === group);
    return members.length > 0 ? [say(en, ko), ...members.map((todo) => `  ${lineOf(todo, moment)}`)] : [];
  });
  const undated = all.filter((todo) => !todo.isChecked && !todo.tag && !isWanted(todo)).length;
  const rest = undated > 0 ? [say(`Open with no due date: ${undated}`, `기한 없는 할 일: ${undated}개`)] : [];
  const none = show
    ? say(`No to-dos for "${show}".`, `할 일이 없습니다 (${show}).`)
    : say("No open to-dos.", "남은 할 일이 없습니다.");
  return {
    summary: [...(lines.length > 0 ? lines : [none]), ...more, ...rest].join("\n"),
    data: { count: todos.length, items: shown.map((todo) => dataOf(todo, moment)) },
  };
}

function named({ items }: Editor, { args, sources }: SkillInput): Item {
  return pick(items, textArgument(args.item), sayIn(sources.locale));
}

function dueOf(words: string, moment: Moment): Due | undefined {
  return NO_DUE.test(words) ? undefined : parseDue(words, moment);
}

function dated<T>({ locale }: Moment, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DateError)) throw error;
    throw new Error(
      sayIn(locale)(`${error.message} Nothing was changed.`, `${error.korean} 아무것도 바꾸지 않았습니다.`),
    );
  }
}

async function change(
  { sources }: SkillInput,
  moment: Moment,
  [en, ko]: [string, string],
  edit: (list: Editor) => Item,
  /** Given when the change sets the to-do's time. */
  kit?: Kit,
): Promise<SkillResult> {
  const say = sayIn(moment.locale);
  const todo = withDue(await changeList(TODO_FILE, sources, edit), moment);
  const isLate = !todo.isChecked && todo.due && isOverdue(todo.due, moment);
  const note = isLate ? say(" (already past)", " (이미 지남)") : todo.tag ? "" : say(" · no due date", " · 기한 없음");
  const alarm = kit && todo.due ? await (await import("../../schedules/reminders.ts")).setAlarm(kit, todo, moment) : "";
  return { summary: `${say(en, ko)} ${lineOf(todo, moment)}${note}${isLate ? "" : alarm}`, data: dataOf(todo, moment) };
}

function filterOf(show: string, moment: Moment): (todo: Todo) => boolean {
  if (/^(?:|open|남은)$/i.test(show)) return ({ isChecked }) => !isChecked;
  if (/^(?:all|모든|모두|전체)$/i.test(show)) return () => true;
  if (/^(?:done|completed|완료한?)$/i.test(show)) return ({ isChecked }) => isChecked;
  if (/^(?:overdue|지난)$/i.test(show)) return (todo) => groupOf(todo, moment) === 0;
  const last = dated(moment, () => parseDue(show, moment)).day.number;
  // One whose date cannot be read may be due now.
  return ({ isChecked, due, tag }) => !isChecked && (due ? due.day.number <= last : Boolean(tag));
}

function groupOf({ isChecked, due }: Todo, moment: Moment): number {
  if (isChecked) return 4;
  if (!due) return 3;
  if (isOverdue(due, moment)) return 0;
  return due.day.number === dayOf(moment.now, moment.zone).number ? 1 : 2;
}

function byDue({ due: a }: Todo, { due: b }: Todo): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (a?.day.number ?? last) - (b?.day.number ?? last) || (a?.instant ?? last) - (b?.instant ?? last);
}

function lineOf(todo: Todo, moment: Moment): string {
  const say = sayIn(moment.locale);
  const { due, tag } = todo;
  if (due) return `${labelOf(todo)} · ${say("due", "기한")} ${describeDue(due, moment)}`;
  const unread = say(
    `cannot read @due(${tag}): write it as YYYY-MM-DD HH:MM`,
    `@due(${tag})를 읽을 수 없음: YYYY-MM-DD HH:MM 꼴로 적어 주세요`,
  );
  return tag ? `${labelOf(todo)} · ${unread}` : labelOf(todo);
}

function dataOf({ number, text, due, isChecked }: Todo, { zone }: Moment): JsonObject {
  return { number: number ?? null, text, due: due ? isoOf(due, zone) : null, done: isChecked };
}
