import { DAY_MS } from "../../../dates/calendar.ts";
import { CalendarError } from "../errors.ts";
import { type Listing, type Occurrence, overlaps, type Span, type Window, widened } from "../types.ts";
import { type Clocks, clocksOf } from "./clocks.ts";
import { type Component, childrenOf, type Document, plainOf, propertiesOf, textOf } from "./document.ts";
import { inFormOf, names, startsIn } from "./recurrence.ts";
import { instantAt, type Length, lengthOf, type Stamp, stampsOf, startOf } from "./stamps.ts";

/** An occurrence, and where in the file it comes from. */
export interface Instance extends Occurrence {
  /** The event that gives its details. */
  source: Component;
  start: Stamp;
  master?: Component;
  /** Where its series puts it. */
  recurrenceId?: Stamp;
  /** `source` is an override of this occurrence. */
  isOverride: boolean;
}

interface Reading extends Listing<Instance> {
  window: Window;
  clocks: Clocks;
}

interface Override {
  event: Component;
  id: Stamp;
}

/** No wall clock is further than this from UTC, with a clock change to spare. */
const SLACK_MS = 2 * DAY_MS;
const MAX_OCCURRENCES = 50_000;

export function expand({ calendar, isCutShort }: Document, window: Window, zone: string): Listing<Instance> {
  const reading: Reading = { occurrences: [], problems: [], window, clocks: clocksOf(calendar, zone) };
  const byUid = Map.groupBy(childrenOf(calendar, "VEVENT"), (event) => plainOf(event, "UID") || event);
  for (const events of byUid.values()) {
    expandSeries(events, reading);
    if (reading.occurrences.length <= MAX_OCCURRENCES) continue;
    throw new CalendarError("It has too many events. Ask for fewer days.", "일정이 너무 많습니다. 기간을 줄여 주세요.");
  }
  if (isCutShort) {
    const cause = new CalendarError("the file is cut short, so events may be missing", "파일이 중간에 끊겼습니다");
    reading.problems.push({ title: "", cause });
  }
  return { occurrences: reading.occurrences, problems: reading.problems };
}

export function sequenceOf(event: Component): number {
  return Number(plainOf(event, "SEQUENCE")) || 0;
}

export function reachesLaterOnes(event: Component): boolean {
  return propertiesOf(event, "RECURRENCE-ID")[0]?.parameters.RANGE?.toUpperCase() === "THISANDFUTURE";
}

function expandSeries(events: Component[], reading: Reading): void {
  const versions = Map.groupBy(events, (event) => plainOf(event, "RECURRENCE-ID"));
  const masters = latest(versions.get("") ?? []);
  versions.delete("");
  const overrides: Override[] = [];
  for (const event of [...versions.values()].flatMap(latest)) {
    attempt(event, reading, () => {
      const [id] = stampsOf(event, "RECURRENCE-ID", reading.clocks);
      if (!id) return;
      overrides.push({ event, id });
      if (isCancelled(event) || masters.some(isCancelled)) return;
      const start = startOf(event, reading.clocks);
      if (!mayReach(event, start, reading)) return;
      const [master] = masters;
      const recurrenceId = master ? inFormOf(startOf(master, reading.clocks), id) : id;
      const length = lengthOf(event, start, reading.clocks);
      add({ source: event, start, master, recurrenceId, isOverride: true }, length, reading);
    });
  }
  for (const master of masters) {
    if (!isCancelled(master)) attempt(master, reading, () => expandMaster(master, overrides, reading));
  }
}

function expandMaster(master: Component, overrides: Override[], reading: Reading): void {
  const { clocks, window } = reading;
  const first = startOf(master, clocks);
  const isSeries = Boolean(plainOf(master, "RRULE") || plainOf(master, "RDATE")) || overrides.length > 0;
  if (!isSeries && !mayReach(master, first, reading)) return;

  const length = lengthOf(master, first, clocks);
  const turns = overrides
    .filter(({ event }) => reachesLaterOnes(event))
    .map(({ event, id }) => {
      const [from, to] = [inFormOf(first, id).wall, startOf(event, clocks)];
      return { event, from, shift: inFormOf(first, to).wall - from, length: lengthOf(event, to, clocks) };
    })
    .sort((a, b) => a.from - b.from);
  const walls = widened(window, SLACK_MS + Math.max(0, ...turns.map(({ shift }) => Math.abs(shift))));
  walls.start -= length.days * DAY_MS + length.ms;

  for (const planned of startsIn(master, first, walls, clocks)) {
    const turn = turns.findLast(({ from }) => from <= planned.wall);
    const source = turn?.event ?? master;
    if (isCancelled(source) || overrides.some(({ id }) => names(id, planned))) continue;
    const start = { ...planned, wall: planned.wall + (turn?.shift ?? 0) };
    const place = { source, start, master, recurrenceId: isSeries ? planned : undefined, isOverride: false };
    add(place, planned.length ?? turn?.length ?? length, reading);
  }
}

function add(place: Omit<Instance, keyof Occurrence>, { days, ms }: Length, reading: Reading): void {
  const { source, start, recurrenceId } = place;
  const end = start.clock.instantOf(start.wall + days * DAY_MS) + ms;
  const span: Span = { start: instantAt(start), end, isAllDay: start.form === "date" };
  if (!overlaps(span, reading.window)) return;
  reading.occurrences.push({
    ...place,
    key: `${plainOf(source, "UID")} ${recurrenceId?.wall ?? ""}`,
    title: textOf(source, "SUMMARY") || (place.master ? textOf(place.master, "SUMMARY") : ""),
    location: textOf(source, "LOCATION"),
    span,
    series: recurrenceId && plainOf(source, "UID"),
    hasGuests: propertiesOf(source, "ATTENDEE").length > 0,
  });
}

/** Judged without its zone, so that years of other events cost little, and their faults go unsaid. */
function mayReach(event: Component, start: Stamp, { window, clocks }: Reading): boolean {
  const walls = widened(window, SLACK_MS);
  if (start.wall > walls.end) return false;
  if (start.wall >= walls.start || plainOf(event, "DURATION")) return true;
  return stampsOf(event, "DTEND", clocks).some(({ wall }) => wall >= walls.start);
}

function attempt(event: Component, { problems }: Reading, read: () => void): void {
  try {
    read();
  } catch (cause) {
    problems.push({ title: textOf(event, "SUMMARY") || "?", cause });
  }
}

/** Some feeds give different events one UID, so only an earlier revision is left out. */
function latest(events: Component[]): Component[] {
  const highest = events.reduce((most, event) => Math.max(most, sequenceOf(event)), Number.NEGATIVE_INFINITY);
  return events.filter((event) => sequenceOf(event) === highest);
}

function isCancelled(event: Component): boolean {
  return plainOf(event, "STATUS").toUpperCase() === "CANCELLED";
}
