import { CronExpressionParser } from "cron-parser";
import { dayFrom, instantOf, localAt, MINUTE_MS, stampOf } from "../dates/calendar.ts";

const CRON_FIELD = /^(?:[\d*/,#L-]|sun|mon|tue|wed|thu|fri|sat|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)+$/i;
const SHORTHAND = /^@(?:hourly|daily|weekly|monthly|yearly|weekdays|weekends)$/;
const STAMP = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d?):(\d\d)(?::00(?:\.0+)?)?(Z|[+-]\d\d:\d\d)?$/;

/** Whether it is written as a cron line. It may still be a wrong one. */
export function looksLikeCron(text: string): boolean {
  const fields = text.trim().split(/\s+/);
  return SHORTHAND.test(text.trim()) || (fields.length === 5 && fields.every((field) => CRON_FIELD.test(field)));
}

/** The first instant after `after`. Throws for a line that is wrong, or never comes. */
export function nextOf(cron: string, zone: string, after: number): number {
  if (!looksLikeCron(cron)) throw new Error('must have five fields, as in "30 7 * * 1-5"');
  const expression = CronExpressionParser.parse(cron.trim(), { currentDate: after, tz: zone });
  const isAllDay = expression.fields.hour.values.length === 24;
  for (;;) {
    const next = expression.next().getTime();
    // Asked from within the hour that autumn repeats, the library gives a time of day for the second time.
    if (isAllDay || instantOf(localAt(next, zone), zone) === next) return next;
  }
}

export function isStamp(text: string): boolean {
  return STAMP.test(text.trim());
}

/** The instant of `2027-01-05 15:00` in a zone, or of an ISO time with its offset. */
export function onceOf(at: string, zone: string): number {
  const [, year, month, date, hour, minute, offset] = STAMP.exec(at.trim()) ?? [];
  const day = dayFrom(Number(year), Number(month), Number(date));
  if (!day || Number(hour) > 23 || Number(minute) > 59) throw new Error('must be a time such as "2027-01-05 15:00"');
  const local = { ...day, minutes: Number(hour) * 60 + Number(minute) };
  const instant = offset ? Date.parse(stampOf(local).replace(" ", "T") + offset) : instantOf(local, zone);
  if (instant === undefined || Number.isNaN(instant)) throw new Error(`the clocks of ${zone} skip ${at}`);
  return instant;
}

/** As the zone database spells it. */
export function zoneNamed(name: string): string {
  try {
    // An offset would be wrong for half the year.
    if (/^[a-z]/i.test(name)) return new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  } catch {}
  throw new Error(`${name} is not an IANA zone, such as Asia/Seoul`);
}

export function untilNextMinute(now: number): number {
  return MINUTE_MS - (now % MINUTE_MS);
}
