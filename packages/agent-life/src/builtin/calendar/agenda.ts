import type { JsonObject } from "@haru/agent-sdk";
import { addDays, clockAt, type Day, dayOf, stampOf, startOfDay } from "../../dates/calendar.ts";
import { describeDue, isoOf } from "../../dates/describe.ts";
import type { Period } from "../../dates/period.ts";
import { sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { momentOf, textArgument } from "../arguments.ts";
import { holding } from "../items.ts";
import { gather, type Placed, type Setting } from "./accounts.ts";
import { inUsersLanguage } from "./errors.ts";
import { periodOf } from "./times.ts";
import { overlaps } from "./types.ts";
import { failureText, problemText, titleOf } from "./wording.ts";

const MAX_LINES = 150;
const MAX_PROBLEMS = 5;

export function showAgenda(ctx: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  const setting = { ...kit, ...momentOf(ctx, input) };
  return inUsersLanguage(setting.locale, () => agenda(input.args, setting));
}

async function agenda(args: JsonObject, setting: Setting): Promise<SkillResult> {
  const say = sayIn(setting.locale);
  const words = textArgument(args.search);
  const period = periodOf(textArgument(args.when) || (words ? "next 90 days" : "today"), setting);
  const window = { start: period.from, end: period.to };
  const { occurrences, problems, failures, readCount } = await gather(textArgument(args.calendar), window, setting);
  const unread = [
    ...failures.map((failure) => failureText(failure, say)),
    ...problems.slice(0, MAX_PROBLEMS).map((problem) => problemText(problem, say)),
  ];
  if (readCount === 0) return { status: "error", summary: unread.join("\n") };
  const others = problems.length - MAX_PROBLEMS;
  if (others > 0) unread.push(say(`… and ${others} more could not be read`, `… 외 ${others}개를 읽지 못했습니다`));

  const searchable = distinct(occurrences).map((event) => ({ ...event, text: `${event.title} ${event.location}` }));
  const events = holding(searchable, words);
  const { lines, shown } = byDay(events, period, readCount > 1, setting);
  const left = events.length - shown.size;
  if (left > 0) lines.push(say(`… and ${left} more. Ask for fewer days.`, `… 외 ${left}개. 기간을 줄여 보세요.`));
  if (events.length === 0) {
    const days =
      period.first.number === period.last.number ? describeDue({ day: period.first }, setting) : period.label;
    const none =
      unread.length > 0
        ? say("no events in what could be read", "읽은 범위에는 일정 없음")
        : say("no events", "일정 없음");
    lines.push(`${days}: ${none}`);
  }
  const data = { events: [...shown].map((event) => dataOf(event, setting.zone)), unread };
  return { summary: [...lines, ...unread].join("\n"), data };
}

/** An invitation is often in two calendars. */
function distinct(events: Placed[]): Placed[] {
  const copies = Map.groupBy(events, ({ title, location, span }) => JSON.stringify([title, location, span]));
  return [...copies.values()].flatMap((each) => each.slice(0, 1));
}

/** An event is listed on each day that it touches. */
function byDay(
  events: Placed[],
  period: Period,
  namesCalendars: boolean,
  setting: Setting,
): { lines: string[]; shown: Set<Placed> } {
  const [lines, shown]: [string[], Set<Placed>] = [[], new Set()];
  for (let day = period.first; day.number <= period.last.number; day = addDays(day, 1)) {
    const window = { start: startOfDay(day, setting.zone), end: startOfDay(addDays(day, 1), setting.zone) };
    const room = Math.max(0, MAX_LINES - lines.length);
    const own = events.filter(({ span }) => overlaps(span, window)).slice(0, room);
    if (own.length > 0) lines.push(describeDue({ day }, setting));
    for (const event of own) {
      shown.add(event);
      lines.push(lineOf(event, day, setting) + (namesCalendars ? ` [${oneLine(event.place)}]` : ""));
    }
  }
  return { lines, shown };
}

function lineOf(event: Placed, day: Day, { zone, locale }: Setting): string {
  const say = sayIn(locale);
  const { start, end, isAllDay } = event.span;
  const [first, last] = [dayOf(start, zone).number, dayOf(Math.max(start, end - 1), zone).number];
  const [from, to, title] = [clockAt(start, zone), clockAt(end, zone), titleOf(event, say)];
  const wholeDay = say("All day", "종일");
  if (first === last) return `- ${isAllDay ? wholeDay : end > start ? `${from}–${to}` : from} ${title}`;

  const [nth, count] = [day.number - first + 1, last - first + 1];
  const edge = nth === 1 ? say(`From ${from}`, `${from}부터`) : nth === count ? say(`Until ${to}`, `${to}까지`) : "";
  return `- ${(!isAllDay && edge) || wholeDay} ${title} ${say(`(day ${nth} of ${count})`, `(${count}일 중 ${nth}일째)`)}`;
}

function dataOf({ title, location, span, place }: Placed, zone: string): JsonObject {
  const iso = (instant: number): string => isoOf({ day: dayOf(instant, zone), instant }, zone);
  const [start, end] = span.isAllDay
    ? [stampOf(dayOf(span.start, zone)), stampOf(dayOf(span.end - 1, zone))]
    : [iso(span.start), iso(span.end)];
  return {
    title: oneLine(title),
    start,
    end,
    calendar: oneLine(place),
    ...(location && { location: oneLine(location) }),
  };
}
