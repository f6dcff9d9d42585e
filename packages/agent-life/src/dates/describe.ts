import { clockAt, type Due, dayOf, fieldsOf, localAt, type Moment, offsetText, stampOf } from "./calendar.ts";

const WEEKDAYS = { en: ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], ko: [..."월화수목금토일"] };

/** Always with the year and the weekday, so that a misreading shows. */
export function describeDue({ day, instant }: Due, { zone, locale }: Moment): string {
  const weekday = WEEKDAYS[locale === "ko" ? "ko" : "en"][fieldsOf(day).weekday];
  const time = instant === undefined ? "" : ` ${clockAt(instant, zone)}`;
  return `${stampOf(day)}${time} (${weekday})`;
}

export function describeTime(instant: number, zone: string, { locale }: Pick<Moment, "locale">): string {
  return describeDue({ day: dayOf(instant, zone), instant }, { now: instant, zone, locale });
}

/** `2027-01-05`, or `2027-01-05T15:00:00+09:00`. */
export function isoOf({ day, instant }: Due, zone: string): string {
  if (instant === undefined) return stampOf(day);
  return `${stampOf(localAt(instant, zone)).replace(" ", "T")}:00${offsetText(instant, zone)}`;
}
