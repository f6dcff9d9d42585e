import { type CronExpression, CronExpressionParser } from "cron-parser";
import {
  DAY_MS,
  dayFrom,
  instantOf,
  localAt,
  MINUTE_MS,
  offsetAt as offsetMinutesAt,
  stampOf,
} from "../dates/calendar.ts";
import { zoneNamed } from "../dates/zones.ts";

const CRON_FIELD = /^(?:[\d*/,#L-]|sun|mon|tue|wed|thu|fri|sat|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)+$/i;
const SHORTHAND = /^@(?:hourly|daily|weekly|monthly|yearly|weekdays|weekends)$/i;
// Only with the year first, which leaves no doubt about the month.
const STAMP =
  /^(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?[T\s]+(\d\d?):(\d\d)(?::00(?:\.0+)?)? ?(?:([AP])M)? ?(Z|[+-]\d\d:?\d\d)?$/i;

/** Whether it is written as a cron line. It may still be a wrong one. */
export function looksLikeCron(text: string): boolean {
  const fields = text.trim().split(/\s+/);
  return SHORTHAND.test(text.trim()) || (fields.length === 5 && fields.every((field) => CRON_FIELD.test(field)));
}

/**
 * The first instant after `after`. A time that spring skips comes as much later as the clocks jump. One that autumn
 * repeats comes once, unless the line is for every hour. Throws for a line that is wrong, or never comes.
 */
export function nextOf(cron: string, zone: string, after: number): number {
  if (!looksLikeCron(cron)) throw new Error('must have five fields, as in "30 7 * * 1-5"');
  // The library walks a plain wall clock: given the zone, it fails where the clocks change by half an hour.
  const walkFrom = (wall: number): CronExpression =>
    CronExpressionParser.parse(
      cron.trim().replace(/^@.*/, (word) => word.toLowerCase()),
      { currentDate: new Date(wall), tz: "UTC" },
    );
  const offsetAt = (instant: number): number => offsetMinutesAt(instant, zone) * MINUTE_MS;

  const walk = walkFrom(after + offsetAt(after));
  let next = after;
  while (next <= after) {
    const wall = walk.next().getTime();
    next = instantOf(localAt(wall, "UTC"), zone) ?? wall - offsetAt(wall - DAY_MS);
  }
  if (walk.fields.hour.values.length < 24) return next;
  const coming = offsetAt(after + DAY_MS);
  const repeated =
    walkFrom(after + coming)
      .next()
      .getTime() - coming;
  return offsetAt(repeated) === coming ? Math.min(next, repeated) : next;
}

export function isStamp(text: string): boolean {
  return STAMP.test(text.trim());
}

/** The instant of `2027-01-05 15:00` in a zone, or of an ISO time with its offset. */
export function onceOf(at: string, zone: string): number {
  const [, year, month, date, hours, minute, half, offset] = STAMP.exec(at.trim()) ?? [];
  const day = dayFrom(Number(year), Number(month), Number(date));
  if (!day || Number(hours) > (half ? 12 : 23) || Number(minute) > 59) {
    throw new Error('must be a time such as "2027-01-05 15:00"');
  }
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const local = { ...day, minutes: hour * 60 + Number(minute) };
  const instant = offset
    ? Date.parse(stampOf(local).replace(" ", "T") + offset.toUpperCase().replace(/(\d\d):?(\d\d)/, "$1:$2"))
    : instantOf(local, zone);
  if (instant === undefined || Number.isNaN(instant)) throw new Error(`the clocks of ${zone} skip ${at}`);
  return instant;
}

export function checkedZone(name: string): string {
  const zone = zoneNamed(name);
  if (!zone) throw new Error(`${name} is not an IANA zone of a place, such as Asia/Seoul or America/New_York`);
  return zone;
}

export function untilNextMinute(now: number): number {
  return MINUTE_MS - (now % MINUTE_MS);
}
