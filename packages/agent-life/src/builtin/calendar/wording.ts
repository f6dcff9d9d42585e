import { printable } from "@haru/agent-sdk";
import type { Moment } from "../../dates/calendar.ts";
import { clockAt, dayOf } from "../../dates/calendar.ts";
import { describeDue } from "../../dates/describe.ts";
import { causeOf, type Say, sayIn } from "../../locale.ts";
import { oneLine } from "../../text/lines.ts";
import type { Failure } from "./accounts.ts";
import type { Draft, Problem, Span } from "./types.ts";

export function titleOf({ title, location }: Draft, say: Say): string {
  const place = oneLine(location);
  return (oneLine(title) || say("(no title)", "(제목 없음)")) + (place && ` @ ${place}`);
}

/** `2027-01-05 (Tue) 15:00–16:00` */
export function spanText({ start, end, isAllDay }: Span, moment: Moment): string {
  const { zone, locale } = moment;
  const dayAt = (instant: number): string => describeDue({ day: dayOf(instant, zone) }, moment);
  const [first, last] = [dayAt(start), dayAt(Math.max(start, end - 1))];
  if (isAllDay) return `${first}${last === first ? "" : ` – ${last}`} ${sayIn(locale)("all day", "종일")}`;
  const from = `${first} ${clockAt(start, zone)}`;
  if (end <= start) return from;
  return last === first ? `${from}–${clockAt(end, zone)}` : `${from} – ${dayAt(end)} ${clockAt(end, zone)}`;
}

export function failureText({ place, cause }: Failure, say: Say): string {
  const [name, why] = [oneLine(place), printable(causeOf(cause, say))];
  return say(`Could not read ${name}: ${why}`, `${name} 캘린더를 읽지 못했습니다: ${why}`);
}

export function problemText({ place, title, cause }: Problem & Failure, say: Say): string {
  const what = `${title && `"${oneLine(title)}" `}[${oneLine(place)}]: ${oneLine(causeOf(cause, say))}`;
  return say(`Not shown: ${what}`, `표시하지 못함: ${what}`);
}
