import { RRuleTemporal } from "rrule-temporal";
import { DAY_MS } from "../../../dates/calendar.ts";
import { CalendarError } from "../errors.ts";
import type { Window } from "../types.ts";
import { type Clocks, UTC } from "./clocks.ts";
import { type Component, propertiesOf } from "./document.ts";
import { instantAt, parseStamp, type Stamp, stampsOf, unreadable, wallText } from "./stamps.ts";

const MAX_OCCURRENCES = 5000;
const MAX_STEPS = 50_000;
/** The library would take any other calendar for the Gregorian. */
const OTHER_SCALE = /RSCALE=(?!GREGORIAN|CHINESE|HEBREW|INDIAN)/;

/** The starts of a series whose wall times lie in the window, before any is overridden. */
export function startsIn(master: Component, first: Stamp, walls: Window, clocks: Clocks): Stamp[] {
  const isNear = ({ wall }: Stamp): boolean => wall >= walls.start && wall <= walls.end;
  const ruled = (name: string): Stamp[] =>
    propertiesOf(master, name).flatMap(({ value }) => (value ? follow(value, first, walls) : []));
  const added = stampsOf(master, "RDATE", clocks).map((stamp) => inFormOf(first, stamp));
  const excluded = [...stampsOf(master, "EXDATE", clocks), ...ruled("EXRULE")];
  const starts = [first, ...ruled("RRULE"), ...added].filter(isNear);
  const unique = new Map(starts.map((start) => [start.wall, start]));
  return [...unique.values()].filter((start) => !excluded.some((stamp) => names(stamp, start)));
}

/** Whether an EXDATE or a RECURRENCE-ID means this start. A bare date means that day's. */
export function names(stamp: Stamp, start: Stamp): boolean {
  if (Math.abs(stamp.wall - start.wall) > 2 * DAY_MS) return false;
  if (stamp.form === "date") return stamp.wall === dayIn(start.wall);
  if (start.form === "date" || stamp.form === "floating") return inFormOf(start, stamp).wall === start.wall;
  return instantAt(stamp) === instantAt(start);
}

/** Programs do not always write these in the form of the series' start, as they should. */
export function inFormOf(first: Stamp, stamp: Stamp): Stamp {
  const at = (wall: number): Stamp => ({ ...first, wall, length: stamp.length });
  // In UTC it is somebody's midnight, and so the nearest.
  if (first.form === "date") return at(dayIn(stamp.wall + (stamp.form === "utc" ? DAY_MS / 2 : 0)));
  if (stamp.form === "date") return at(stamp.wall + first.wall - dayIn(first.wall));
  const isAlike = stamp.form === "floating" || (stamp.form === first.form && stamp.tzid === first.tzid);
  return at(isAlike ? stamp.wall : first.clock.wallOf(instantAt(stamp)));
}

function dayIn(wall: number): number {
  return Math.floor(wall / DAY_MS) * DAY_MS;
}

/** The rule is followed in wall time, so that nine o'clock stays nine across a clock change. */
function follow(written: string, first: Stamp, walls: Window): Stamp[] {
  const parts: string[] = written.toUpperCase().match(/[^;\s][^;]*/g) ?? [];
  const untilText = parts.find((part) => part.startsWith("UNTIL="))?.slice("UNTIL=".length);
  const until = untilText ? parseStamp("UNTIL", untilText.trim(), {}, () => UTC) : undefined;
  const end = Math.min(walls.end, (until?.wall ?? walls.end) + DAY_MS);
  if (end < walls.start || end < first.wall) return [];

  const rule = parts.filter((part) => !/^(?:UNTIL=|X-)/.test(part)).join(";");
  const found = wallsBy(rule.replace(/\s/g, ""), first.wall, { start: walls.start, end });
  if (found.length > MAX_OCCURRENCES) throw tooOften();
  return found.map((wall) => ({ ...first, wall })).filter((start) => !until || isBy(start, until));
}

function wallsBy(rule: string, first: number, { start, end }: Window): number[] {
  if (OTHER_SCALE.test(rule) || !rule.includes("FREQ=")) throw unreadable("RRULE", rule);
  try {
    const rruleString = `DTSTART:${wallText(first)}Z\nRRULE:${rule}`;
    const series = new RRuleTemporal({ rruleString, maxIterations: MAX_STEPS, maxCandidateEvaluations: MAX_STEPS });
    return series.between(new Date(start), new Date(end), true).map(({ epochMilliseconds }) => epochMilliseconds);
  } catch (error) {
    throw /Maximum/i.test(String(error)) ? tooOften() : unreadable("RRULE", rule);
  }
}

function isBy(start: Stamp, until: Stamp): boolean {
  if (until.form === "date") return dayIn(start.wall) <= until.wall;
  if (until.form !== "utc" || start.form === "date") return start.wall <= until.wall;
  return instantAt(start) <= until.wall;
}

function tooOften(): CalendarError {
  return new CalendarError("it repeats too often to list", "너무 자주 반복되어 나열할 수 없습니다");
}
