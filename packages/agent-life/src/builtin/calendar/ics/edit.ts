import { CalendarError } from "../errors.ts";
import type { Change, Draft, Span, Visit } from "../types.ts";
import { UTC, zoneClock } from "./clocks.ts";
import { type Component, childrenOf, plainOf, textLine, without } from "./document.ts";
import { type Instance, reachesLaterOnes, sequenceOf } from "./expand.ts";
import { type Stamp, stampLine, wallText } from "./stamps.ts";

type When = Pick<Visit, "zone" | "now">;

const SERIES_ONLY = ["RRULE", "RDATE", "EXRULE", "EXDATE", "RECURRENCE-ID"];

export function newCalendar(uid: string, { title, location, span }: Draft, { zone, now }: When): Component {
  const lines = [
    `UID:${uid}`,
    `DTSTAMP:${wallText(now)}Z`,
    ...spanLines(span, zone),
    textLine("SUMMARY", title),
    ...(location ? [textLine("LOCATION", location)] : []),
  ];
  const children = [{ name: "VEVENT", lines, children: [] }];
  return { name: "VCALENDAR", lines: ["VERSION:2.0", "PRODID:-//haru//EN"], children };
}

/** The calendar with one occurrence changed and every other line as it was. Undefined if no event is left. */
export function changed(calendar: Component, instance: Instance, change: Change, when: When): Component | undefined {
  const { source, master, recurrenceId, isOverride } = instance;
  const [uid, events] = [plainOf(source, "UID"), childrenOf(calendar, "VEVENT")];
  const replacements = new Map<Component, Component[]>();
  if (change.kind === "cancel" && (change.isSeries || !recurrenceId)) {
    for (const event of events) if (plainOf(event, "UID") === uid) replacements.set(event, []);
  } else if (isOverride && reachesLaterOnes(source)) {
    throw new CalendarError(
      "Later occurrences depend on this one. Change it in your calendar app.",
      "이후 반복 일정이 이 일정에 달려 있습니다. 캘린더 앱에서 바꿔 주세요.",
    );
  } else if (change.kind === "move") {
    const untimed = {
      ...source,
      lines: without(source, "DTSTART", "DTEND", "DURATION", "X-MICROSOFT-CDO-ALLDAYEVENT"),
    };
    const times = spanLines(change.to, when.zone, instance.start);
    if (recurrenceId && !isOverride) {
      const lines = [...without(untimed, ...SERIES_ONLY), stampLine("RECURRENCE-ID", recurrenceId)];
      replacements.set(source, [source, revised({ ...source, lines }, times, when)]);
    } else replacements.set(source, [revised(untimed, times, when)]);
  } else if (recurrenceId) {
    if (isOverride) replacements.set(source, []);
    if (master) replacements.set(master, [revised(master, [stampLine("EXDATE", recurrenceId)], when)]);
  }
  const result = { ...calendar, children: calendar.children.flatMap((child) => replacements.get(child) ?? [child]) };
  return childrenOf(result, "VEVENT").length > 0 ? result : undefined;
}

function revised(event: Component, added: string[], { now }: When): Component {
  const marks = [`SEQUENCE:${sequenceOf(event) + 1}`, `DTSTAMP:${wallText(now)}Z`, `LAST-MODIFIED:${wallText(now)}Z`];
  return { ...event, lines: [...without(event, "SEQUENCE", "DTSTAMP", "LAST-MODIFIED"), ...added, ...marks] };
}

/** A time keeps the zone that the event had, unless its clocks show that time twice. */
function spanLines({ start, end, isAllDay }: Span, zone: string, old?: Stamp): string[] {
  const stampAt = (instant: number): Stamp => {
    const clock = zoneClock(zone);
    if (isAllDay) return { wall: clock.wallOf(instant), form: "date", clock };
    const kept = old && old.form !== "date" ? { ...old, wall: old.clock.wallOf(instant) } : undefined;
    return kept?.clock.instantOf(kept.wall) === instant ? kept : { wall: instant, form: "utc", clock: UTC };
  };
  return [stampLine("DTSTART", stampAt(start)), ...(end > start ? [stampLine("DTEND", stampAt(end))] : [])];
}
