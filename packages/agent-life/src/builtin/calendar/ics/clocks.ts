import ICAL from "ical.js";
import { WINDOWS_TO_IANA_MAP } from "windows-iana";
import { DAY_MS, localAt, MINUTE_MS } from "../../../dates/calendar.ts";
import { CalendarError } from "../errors.ts";
import { type Component, childrenOf, plainOf, textOf, writeComponent } from "./document.ts";

/** Between instants and wall times. A wall time is the instant at which a clock in UTC would show the same. */
export interface Clock {
  wallOf(instant: number): number;
  /** Of a time that is shown twice it is the first, and a skipped one has the offset from before the gap. */
  instantOf(wall: number): number;
}

/** The clock of a TZID, or with none, the user's. One that is not known throws when it is used. */
export type Clocks = (tzid?: string) => Clock;

export const UTC: Clock = { wallOf: (instant) => instant, instantOf: (wall) => wall };

/** The runtime takes these too, but BST may be London or Dhaka, and EST is written all year for New York. */
const ABBREVIATION = /^(?!UTC|GMT|CET|EET|WET|JST|ROK)[a-z]{3}$/i;

export function clocksOf(calendar: Component, userZone: string): Clocks {
  const known = new Map<string | undefined, Clock>();
  const resolved = (tzid: string | undefined): Clock => {
    const clock = known.get(tzid) ?? (tzid ? clockNamed(tzid, calendar) : zoneClock(userZone));
    known.set(tzid, clock);
    return clock;
  };
  return (tzid) => ({
    wallOf: (instant) => resolved(tzid).wallOf(instant),
    instantOf: (wall) => resolved(tzid).instantOf(wall),
  });
}

export function zoneClock(zone: string): Clock {
  const wallOf = (instant: number): number => {
    const { number, minutes } = localAt(instant, zone);
    return number * DAY_MS + minutes * MINUTE_MS + (instant - Math.floor(instant / MINUTE_MS) * MINUTE_MS);
  };
  return {
    wallOf,
    instantOf(wall) {
      const withOffsetOf = (near: number): number => wall - (wallOf(near) - near);
      const [early, late] = [withOffsetOf(wall - DAY_MS), withOffsetOf(wall + DAY_MS)];
      return early !== late && wallOf(early) !== wall && wallOf(late) === wall ? late : early;
    },
  };
}

/** A name comes before the file's own rules, which are often out of date. */
function clockNamed(tzid: string, calendar: Component): Clock {
  const name = tzid.trim().toLowerCase();
  const windows = WINDOWS_TO_IANA_MAP.find(
    ({ windowsName, territory }) => territory === "001" && windowsName.toLowerCase() === name,
  );
  // As in /mozilla.org/20050126_1/Europe/Berlin.
  const tails = [3, 2].map((count) => name.split("/").slice(-count).join("/"));
  const zone = [windows?.iana[0] ?? name, ...tails].find(isZone);
  if (zone) return zoneClock(zone);

  const defined = childrenOf(calendar, "VTIMEZONE").find((each) => textOf(each, "TZID").toLowerCase() === name);
  // ical.js would follow any other rule for ever.
  const isYearly = (part: Component): boolean => /^$|FREQ=YEARLY/i.test(plainOf(part, "RRULE"));
  if (defined?.children.length && defined.children.every(isYearly)) return definedClock(defined);
  throw new CalendarError(`its time zone "${tzid}" is not known`, `시간대 "${tzid}"을(를) 알 수 없습니다`);
}

function isZone(name: string): boolean {
  try {
    return !ABBREVIATION.test(name) && Boolean(localAt(0, name));
  } catch {
    return false;
  }
}

function definedClock(definition: Component): Clock {
  const zone = new ICAL.Timezone(ICAL.Component.fromString(writeComponent(definition).toUpperCase()));
  const offsetAt = (wall: number): number => zone.utcOffset(ICAL.Time.fromJSDate(new Date(wall), true)) * 1000;
  return {
    wallOf: (instant) => instant + offsetAt(instant + offsetAt(instant)),
    instantOf: (wall) => wall - offsetAt(wall),
  };
}
