import { labelOf } from "../builtin/items.ts";
import { readTodos, type Todo } from "../builtin/todos/file.ts";
import type { Moment } from "../dates/calendar.ts";
import { clockText, DAY_MS, instantOf } from "../dates/calendar.ts";
import { describeDue } from "../dates/describe.ts";
import type { Home } from "../home.ts";
import { sayIn } from "../locale.ts";
import { sourcesOf } from "../programs/sources.ts";
import { servingNow } from "../serve/status.ts";
import { digestOf, type Place, tell } from "./place.ts";
import { State } from "./state.ts";

/** When a to-do with a day and no time rings. */
const MORNING_MINUTES = 9 * 60;
/** One that has been overdue for longer is in every list already, and an alarm would be no news. */
const LATEST_MS = 7 * DAY_MS;
/** Of a backlog. Those of the last day are all listed. */
const MAX_LISTED = 10;

interface Alarm {
  todo: Todo;
  time: number;
  /** By its words and by its number, since either may be edited by hand. */
  keys: string[];
}

/** Undefined for one that is done, or has no date. */
function ringsAt({ due, isChecked }: Todo, zone: string): number | undefined {
  if (!due || isChecked) return undefined;
  return due.instant ?? instantOf({ ...due.day, minutes: MORNING_MINUTES }, zone);
}

/** Call when a to-do is given a time. One that has passed stays silent. Gives the end of its receipt. */
export async function setAlarm({ haruHome }: Home, todo: Todo, { now, zone, locale }: Moment): Promise<string> {
  const [time, say] = [ringsAt(todo, zone), sayIn(locale)];
  if (time === undefined) return "";
  if (time <= now) {
    using state = new State(haruHome);
    markRung(state, alarmOf(todo, time));
    return say(" · no reminder", " · 알림 없음");
  }
  if (!(await servingNow(haruHome))) {
    return say(" · no reminder while haru serve is off", " · haru serve가 꺼져 있어 알림 없음");
  }
  const morning = clockText(MORNING_MINUTES);
  return todo.due?.instant === undefined
    ? say(` · reminder at ${morning}`, ` · ${morning}에 알림`)
    : say(" · reminder set", " · 알림 예정");
}

/** Rings what is due, in one message. Gives when the next one is. */
export async function ringReminders(place: Place): Promise<number> {
  const { state, zone } = place;
  const now = Date.now();
  const alarms = (await readTodos(sourcesOf(place), now)).flatMap((todo) => {
    const time = ringsAt(todo, zone);
    return time !== undefined && time > now - LATEST_MS ? alarmOf(todo, time) : [];
  });
  const past = alarms.filter(({ time }) => time <= now).sort((a, b) => b.time - a.time);
  const hasRung = (key: string): boolean => state.all("SELECT 1 FROM rung WHERE key = ?", key).length > 0;
  const due = past.filter(({ keys }) => !keys.some(hasRung));
  // Posted first: after a crash in between, the same key is posted again, which does nothing.
  if (due.length > 0) tell(place, ["reminder", due.map(({ keys }) => keys)], messageOf(place, due, now));
  state.atomically(() => {
    for (const alarm of past) markRung(state, alarm);
  });
  return alarms.reduce((next, { time }) => (time > now ? Math.min(next, time) : next), Number.POSITIVE_INFINITY);
}

function alarmOf(todo: Todo, time: number): Alarm {
  const names = todo.number === undefined ? [todo.text] : [todo.text, todo.number];
  return { todo, time, keys: names.map((name) => digestOf([name, todo.due?.instant ?? todo.due?.day.number])) };
}

function markRung(state: State, { keys, time }: Alarm): void {
  for (const key of keys) state.run("INSERT INTO rung VALUES (?, ?) ON CONFLICT DO NOTHING", key, time);
}

function messageOf({ say, zone, locale }: Place, due: Alarm[], now: number): string {
  const shown = due.filter(({ time }, index) => index < MAX_LISTED || time > now - DAY_MS).reverse();
  const lines = shown.map(({ todo }) => {
    const when = todo.due ? describeDue(todo.due, { now, zone, locale }) : "";
    return `${labelOf(todo)} · ${say("due", "기한")} ${when}`;
  });
  if (due.length === 1) return `${say("Reminder:", "알림:")} ${lines.join("")}`;
  const left = due.length - shown.length;
  const more = left > 0 ? [say(`… and ${left} more that are overdue`, `… 외 기한이 지난 할 일 ${left}개`)] : [];
  return [say("Reminders:", "알림:"), ...lines, ...more].join("\n");
}
