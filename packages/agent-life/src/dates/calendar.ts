import type { Locale } from "../locale.ts";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MINUTES = 1440;
export const DAY_MS = DAY_MINUTES * MINUTE_MS;

/** A day of the calendar, in no zone. */
export interface Day {
  /** Days since 1970-01-01. */
  number: number;
}

/** What a wall clock shows. */
export interface Local extends Day {
  minutes: number;
}

/** A whole day, or an instant and the user's day in which it falls. */
export interface Due {
  day: Day;
  instant?: number;
}

/** When and where the words were said. */
export interface Moment {
  now: number;
  /** An IANA name. */
  zone: string;
  locale: Locale;
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Undefined for a date that the calendar lacks. */
export function dayFrom(year: number, month: number, date: number): Day | undefined {
  const day = { number: Date.UTC(year, month - 1, date) / DAY_MS };
  const fields = fieldsOf(day);
  return fields.year === year && fields.month === month && fields.date === date ? day : undefined;
}

/** Months count from 1, and weekdays from Monday, which is 0. */
export function fieldsOf({ number }: Day): { year: number; month: number; date: number; weekday: number } {
  const utc = new Date(number * DAY_MS);
  const weekday = (utc.getUTCDay() + 6) % 7;
  return { year: utc.getUTCFullYear(), month: utc.getUTCMonth() + 1, date: utc.getUTCDate(), weekday };
}

export function addDays({ number }: Day, days: number): Day {
  return { number: number + days };
}

export function endOfMonth(day: Day, monthsOn = 0): Day {
  const { year, month } = fieldsOf(day);
  return { number: Date.UTC(year, month + monthsOn, 0) / DAY_MS };
}

/** A month after 31 January is the last day of February. */
export function addMonths(day: Day, months: number): Day {
  const end = endOfMonth(day, months);
  return addDays(end, Math.min(0, fieldsOf(day).date - fieldsOf(end).date));
}

export function localAt(instant: number, zone: string): Local {
  const minutes = Math.floor(instant / MINUTE_MS) + offsetAt(instant, zone);
  const number = Math.floor(minutes / DAY_MINUTES);
  return { number, minutes: minutes - number * DAY_MINUTES };
}

export function dayOf(instant: number, zone: string): Day {
  return { number: localAt(instant, zone).number };
}

/** Undefined for a time that the clocks skip. Of a time that they show twice, it is the first. */
export function instantOf({ number, minutes }: Local, zone: string): number | undefined {
  const wall = number * DAY_MS + minutes * MINUTE_MS;
  return [-DAY_MS, DAY_MS]
    .map((shift) => wall - offsetAt(wall + shift, zone) * MINUTE_MS)
    .find((instant) => instant + offsetAt(instant, zone) * MINUTE_MS === wall);
}

/** Where the clocks skip midnight, a day starts later. */
export function startOfDay({ number }: Day, zone: string): number {
  for (let minutes = 0; ; minutes += 15) {
    const instant = instantOf({ number, minutes }, zone);
    if (instant !== undefined) return instant;
  }
}

/** `2027-01-05`, or `2027-01-05 15:00`. */
export function stampOf(when: Day | Local): string {
  const date = new Date(when.number * DAY_MS).toISOString().slice(0, 10);
  return "minutes" in when ? `${date} ${clockText(when.minutes)}` : date;
}

export function clockText(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

export function clockAt(instant: number, zone: string): string {
  return clockText(localAt(instant, zone).minutes);
}

export function offsetText(instant: number, zone: string): string {
  const offset = offsetAt(instant, zone);
  return (offset < 0 ? "-" : "+") + clockText(Math.abs(offset));
}

/** In minutes. It throws for a zone that is not known. */
export function offsetAt(instant: number, zone: string): number {
  const format = formats.get(zone) ?? new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
  formats.set(zone, format);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
