import { join } from "node:path";
import type { Moment } from "../dates/calendar.ts";
import { addDays, clockAt, type Day, dayOf, HOUR_MS, offsetText, stampOf, startOfDay } from "../dates/calendar.ts";
import { type Period, parsePeriod } from "../dates/period.ts";
import { causeOf, type Say, sayIn } from "../locale.ts";
import { History } from "../programs/history.ts";
import { pick } from "./items.ts";

const NIGHT_BEFORE = /^(?:last night|어젯밤|간밤)에?$/i;
const PART_OF_DAY =
  /(?:\b(?:at|for|in the|this) )?\b(?:morning|noon|afternoon|evening|night|breakfast|lunch|dinner)\b|(?:\bat )?\b\d{1,2}(?::\d\d ?(?:[ap]m)?| ?[ap]m)\b|\b(?:just )?now\b|(?:아침|점심|저녁|오전|오후|새벽|밤|방금|아까|지금|\d{1,2}시(?: ?반)?)에?|에$/gi;

/** A family of skills shares the history of its first, which memory search and /forget reach as they do any other. */
export async function withLog<T>(haruHome: string, skill: string, work: (log: History) => Promise<T>): Promise<T> {
  const log = new History(join(haruHome, "skills", skill, "data"));
  try {
    return await work(log);
  } finally {
    await log.close();
  }
}

export function pastPeriod(words: string, { now, zone, locale }: Moment): Period {
  try {
    return parsePeriod(words, now, zone, "past");
  } catch (error) {
    throw new Error(causeOf(error, sayIn(locale)));
  }
}

/** The time for an entry. It begins with the user's own date, which travel then cannot move. */
export function timeFor(when: string, moment: Moment): string {
  const { now, zone } = moment;
  const day = dayFor(when, moment);
  const instant = day.number === dayOf(now, zone).number ? now : startOfDay(day, zone) + 12 * HOUR_MS;
  return `${stampOf(day)}T${clockAt(instant, zone)}${offsetText(instant, zone)}`;
}

export function dateOf({ time }: { time: string }): string {
  return time.slice(0, 10);
}

/** The one entry that a number, some words or "last" names. */
export function entryNamed<T extends { id: number; time: string }>(
  entries: T[],
  name: string,
  textOf: (entry: T) => string,
  say: Say,
): T {
  const newest = entries.toSorted((a, b) => b.id - a.id);
  const items = newest.map((each) => ({ number: each.id, text: textOf(each), tag: dateOf(each), isChecked: false }));
  const isLast = /^(?:(?:the )?(?:last|latest)(?: one)?|마지막|방금|최근)$/i.test(name);
  const item = (isLast && items[0]) || pick(items, name, say);
  return newest.find(({ id }) => id === item.number) as T;
}

function dayFor(when: string, moment: Moment): Day {
  const today = dayOf(moment.now, moment.zone);
  if (NIGHT_BEFORE.test(when)) return addDays(today, -1);
  const { first, last, label } = pastPeriod(when.replace(PART_OF_DAY, " ").trim() || "today", moment);
  const say = sayIn(moment.locale);
  if (first.number !== last.number) throw new Error(say(`Name one day, not ${label}.`, `하루만 골라 주세요: ${label}`));
  if (first.number > today.number)
    throw new Error(say(`${label} has not come yet.`, `아직 오지 않은 날입니다: ${label}`));
  return first;
}
