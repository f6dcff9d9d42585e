import { headOf } from "@haru/agent-sdk";
import ICAL from "ical.js";
import { DAY_MS } from "../../../dates/calendar.ts";
import { CalendarError } from "../errors.ts";
import { type Clock, type Clocks, UTC } from "./clocks.ts";
import { type Component, plainOf, propertiesOf } from "./document.ts";

/** A date or a time as the file has it. */
export interface Stamp {
  wall: number;
  form: "date" | "floating" | "utc" | "zoned";
  tzid?: string;
  clock: Clock;
  /** An RDATE may bring its own. */
  length?: Length;
}

/** Days are counted on the calendar, and the rest as it passes. */
export interface Length {
  days: number;
  ms: number;
}

const STAMP = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(Z)?)?$/i;

export function stampsOf(event: Component, name: string, clocks: Clocks): Stamp[] {
  return propertiesOf(event, name).flatMap(({ parameters, value }) =>
    (value.match(/[^,\s][^,]*/g) ?? []).map((item) => {
      const [first = "", last] = item.trim().split("/");
      const stamp = parseStamp(name, first, parameters, clocks);
      if (!last) return stamp;
      const length = /^\+?P/i.test(last)
        ? parseLength(last)
        : between(stamp, parseStamp(name, last, parameters, clocks));
      return { ...stamp, length };
    }),
  );
}

export function parseStamp(name: string, text: string, parameters: Record<string, string>, clocks: Clocks): Stamp {
  const [, year, month, date, hour, minute = "00", second = "00", utc] = STAMP.exec(text) ?? [];
  const day = `${year}-${month}-${date}`;
  const midnight = Date.parse(day);
  const wall = Date.parse(`${day}T${hour ?? "00"}:${minute}:${second}Z`);
  if (Number.isNaN(wall) || !new Date(midnight).toISOString().startsWith(day)) throw unreadable(name, text);
  if (!hour || parameters.VALUE?.toUpperCase() === "DATE") return { wall: midnight, form: "date", clock: clocks() };
  if (utc) return { wall, form: "utc", clock: UTC };
  const tzid = parameters.TZID || undefined;
  return { wall, form: tzid ? "zoned" : "floating", tzid, clock: clocks(tzid) };
}

export function startOf(event: Component, clocks: Clocks): Stamp {
  const [start] = stampsOf(event, "DTSTART", clocks);
  if (!start) throw new CalendarError("it has no start", "시작 시각이 없습니다");
  // Outlook writes some whole days as midnights of the organiser's zone.
  const isWholeDay = /^true$/i.test(plainOf(event, "X-MICROSOFT-CDO-ALLDAYEVENT")) && start.wall % DAY_MS === 0;
  return isWholeDay ? { wall: start.wall, form: "date", clock: clocks() } : start;
}

export function lengthOf(event: Component, start: Stamp, clocks: Clocks): Length {
  const [end] = stampsOf(event, "DTEND", clocks);
  const duration = plainOf(event, "DURATION");
  const { days, ms } = end ? between(start, end) : duration ? parseLength(duration) : { days: 0, ms: 0 };
  if (start.form === "date") return { days: Math.max(1, days + Math.ceil(ms / DAY_MS)), ms: 0 };
  return { days: Math.max(0, days), ms: Math.max(0, ms) };
}

export function instantAt({ clock, wall }: Stamp): number {
  return clock.instantOf(wall);
}

/** `20270104T090000` */
export function wallText(wall: number): string {
  return new Date(wall).toISOString().replace(/[-:]|\.\d+Z/g, "");
}

export function stampLine(name: string, { wall, form, tzid = "" }: Stamp): string {
  if (form === "date") return `${name};VALUE=DATE:${wallText(wall).slice(0, 8)}`;
  const zone = form === "zoned" ? `;TZID=${/[:;,]/.test(tzid) ? `"${tzid}"` : tzid}` : "";
  return `${name}${zone}:${wallText(wall)}${form === "utc" ? "Z" : ""}`;
}

export function unreadable(name: string, value: string): CalendarError {
  const shown = `${name} "${headOf(value, 60)}"`;
  return new CalendarError(`its ${shown} cannot be read`, `${shown}을(를) 읽을 수 없습니다`);
}

function between(start: Stamp, end: Stamp): Length {
  return { days: 0, ms: start.form === "date" ? end.wall - start.wall : instantAt(end) - instantAt(start) };
}

function parseLength(text: string): Length {
  if (!/^[+-]?P(?:\d+W)?(?:\d+D)?(?:T(?:\d+H)?(?:\d+M)?(?:\d+S)?)?$/i.test(text)) throw unreadable("DURATION", text);
  const duration = ICAL.Duration.fromString(text.toUpperCase());
  const days = duration.isNegative ? 0 : duration.weeks * 7 + duration.days;
  return { days, ms: duration.toSeconds() * 1000 - days * DAY_MS };
}
