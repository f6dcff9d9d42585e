import type { Due, Moment } from "../../dates/calendar.ts";
import {
  addDays,
  DAY_MS,
  type Day,
  dayOf,
  fieldsOf,
  HOUR_MS,
  instantOf,
  localAt,
  stampOf,
  startOfDay,
} from "../../dates/calendar.ts";
import { isTimeOfDay, parseDue } from "../../dates/due.ts";
import { type Period, parsePeriod } from "../../dates/period.ts";
import { DateError } from "../../dates/pieces.ts";
import { CalendarError } from "./errors.ts";
import type { Span, Window } from "./types.ts";

const MAX_DAYS = 366;
const LENGTH =
  /^(?:for )?((?:\d|an? |one |two |three |half ).*(?:h|m|min|minutes?|hours?|hrs?|half))$|^(.+(?:시간(?: ?반| ?\d+분)?)|\d+ ?분)(?: ?동안)?$/i;
const BARE_WEEKDAY = /^(?:on )?(?:mon|tue|wed|thu|fri|sat|sun)|^[월화수목금토일]요일/i;
const DAY_COUNT = /^(?:for )?([1-9]\d{0,2}) ?(?:days?|일간|일 ?동안)$/i;

export function periodOf(words: string, { now, zone }: Moment): Period {
  const period = parsePeriod(words, now, zone, "future");
  if (period.last.number - period.first.number < MAX_DAYS) return period;
  throw new CalendarError(`Ask for at most ${MAX_DAYS} days at a time.`, `한 번에 ${MAX_DAYS}일까지만 볼 수 있습니다.`);
}

/** Where to look for an event: some days, or the moment at which it starts. */
export function searchedBy(words: string, moment: Moment): Window & { label: string; startsAt?: number } {
  try {
    const { from, to, label } = periodOf(words, moment);
    return { start: from, end: to, label };
  } catch (error) {
    if (!(error instanceof DateError)) throw error;
  }
  // An event that began this morning is still today's "at 9".
  const today = startOfDay(dayOf(moment.now, moment.zone), moment.zone);
  const { day, instant } = timeIn(words, isTimeOfDay(words, moment) ? { ...moment, now: today } : moment);
  const label = stampOf(instant === undefined ? day : localAt(instant, moment.zone));
  return { ...wholeDays(day, 1, moment.zone), label, startsAt: instant };
}

/** A day alone makes an all-day event, and a time one of an hour. */
export function newSpan(when: string, end: string, moment: Moment): Span {
  const { day, instant } = timeIn(when, moment);
  const span =
    instant === undefined
      ? wholeDays(day, 1, moment.zone)
      : { start: instant, end: instant + HOUR_MS, isAllDay: false };
  return end ? endingAt(span, end, moment) : span;
}

/** What the words leave out stays as it was: the week, the day, the time of day, the length. */
export function movedSpan(old: Span, to: string, end: string, moment: Moment): Span {
  const { zone } = moment;
  const oldDay = dayOf(old.start, zone);
  const due = timeIn(to, { ...moment, now: countedFrom(to, old, moment) });
  const start = due.instant ?? (old.isAllDay ? undefined : sameTimeOn(due.day, old.start, zone));
  const span =
    start === undefined
      ? wholeDays(due.day, dayOf(old.end, zone).number - oldDay.number, zone)
      : { start, end: start + (old.isAllDay ? HOUR_MS : old.end - old.start), isAllDay: false };
  return end ? endingAt(span, end, moment) : span;
}

/** A bare time is on the event's day, and a bare weekday in its week, unless that has passed. */
function countedFrom(words: string, old: Span, moment: Moment): number {
  const { now, zone } = moment;
  const day = dayOf(old.start, zone);
  if (isTimeOfDay(words, moment)) return startOfDay(day, zone);
  if (!BARE_WEEKDAY.test(words)) return now;
  const today = dayOf(now, zone);
  const isTooLate = !old.isAllDay && localAt(old.start, zone).minutes <= localAt(now, zone).minutes;
  const isDayOnly = timeIn(words, moment).instant === undefined;
  const earliest = isTooLate && isDayOnly ? startOfDay(addDays(today, 1), zone) : now;
  return Math.max(earliest, startOfDay(addDays(day, -fieldsOf(day).weekday), zone));
}

/** The words are a length, a time of day, or a date. The last day of an all-day event is in it. */
function endingAt(span: Span, words: string, moment: Moment): Span {
  const end = span.isAllDay ? endOfDays(span, words, moment) : endOfTime(span, words, moment);
  if (end !== undefined && end > span.start && end - span.start <= MAX_DAYS * DAY_MS) return { ...span, end };
  throw new CalendarError(
    `The end "${words}" does not fit the start. Give a later time for a time, or a later day for a day.`,
    `끝 "${words}"이(가) 시작과 맞지 않습니다. 시각에는 그 뒤의 시각을, 날짜에는 그 뒤의 날짜를 적어 주세요.`,
  );
}

function endOfDays({ start }: Span, words: string, moment: Moment): number | undefined {
  const count = DAY_COUNT.exec(words)?.[1];
  if (count) return wholeDays(dayOf(start, moment.zone), Number(count), moment.zone).end;
  const { day, instant } = dateAfter(start, words, moment);
  return instant === undefined ? wholeDays(day, 1, moment.zone).end : undefined;
}

function endOfTime({ start }: Span, typed: string, moment: Moment): number | undefined {
  const words = typed.replace(/^\d\d?$/, "at $&");
  const fromStart = { ...moment, now: start };
  if (isTimeOfDay(words, moment)) {
    const { day, instant = start } = timeIn(words, fromStart);
    // From 23:00 to 1am is a night. From 3pm to 2pm is a slip.
    return day.number === dayOf(start, moment.zone).number || instant - start <= 12 * HOUR_MS ? instant : undefined;
  }
  const [, english, korean] = LENGTH.exec(words) ?? [];
  if (korean || (english && !/[ap]m$/i.test(english))) {
    return timeIn(english ? `in ${english}` : `${korean} 뒤`, fromStart).instant;
  }
  return dateAfter(start, words, moment).instant;
}

/** "Tomorrow" counts from today, but the Sunday of "next Friday to Sunday" from the start. */
function dateAfter(start: number, words: string, moment: Moment): Due {
  const due = timeIn(words, moment);
  return BARE_WEEKDAY.test(words) && start > moment.now ? timeIn(words, { ...moment, now: start }) : due;
}

function sameTimeOn(day: Day, instant: number, zone: string): number {
  const local = { ...day, minutes: localAt(instant, zone).minutes };
  const moved = instantOf(local, zone);
  if (moved !== undefined) return moved;
  throw new CalendarError(
    `The clocks skip ${stampOf(local)}.`,
    `${stampOf(local)}은 서머타임으로 건너뛰는 시각입니다.`,
  );
}

function wholeDays(first: Day, count: number, zone: string): Span {
  return { start: startOfDay(first, zone), end: startOfDay(addDays(first, count), zone), isAllDay: true };
}

function timeIn(words: string, moment: Moment): Due {
  try {
    return parseDue(words, moment);
  } catch (error) {
    // These two speak of a to-do's due date.
    if (!(error instanceof DateError && /due date|is due/.test(error.message))) throw error;
    throw new CalendarError(
      `Cannot read "${words}" as one time. Give one such as "tomorrow 3pm" or "2027-03-02 15:00", and the end apart.`,
      `"${words}": 하나의 시각으로 읽을 수 없습니다. "내일 오후 3시", "2027-03-02 15:00"처럼 적고, 끝은 따로 적어 주세요.`,
    );
  }
}
