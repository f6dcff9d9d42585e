import { headOf } from "@haru/agent-sdk";
import { addDays, addMonths, type Day, dayFrom, dayOf, endOfMonth, fieldsOf, stampOf, startOfDay } from "./calendar.ts";
import { DateError, impossible } from "./pieces.ts";

/** Whole days of one zone. */
export interface Period {
  /** Epoch milliseconds. `from` is in the period, and `to` is not. */
  from: number;
  to: number;
  /** Both are in it. */
  first: Day;
  last: Day;
  /** `2027-01-05`, or `2027-01-01 – 2027-01-31`, so that a misreading shows. */
  label: string;
}

/** Which Friday, or which March, is meant when the words do not say. Today and this month count for both. */
export type Lean = "past" | "future";

type Span = [first: Day, last: Day];
type Unit = "day" | "week" | "weekend" | "month" | "quarter" | "year";
type Reader = (match: string[], today: Day, lean: Lean) => Span;

const MAX_LENGTH = 100;
const DAYS: Record<string, number> = {
  ...{ "day before yesterday": -2, yesterday: -1, today: 0, tonight: 0, tomorrow: 1, "day after tomorrow": 2 },
  ...{ 그저께: -2, 그제: -2, 어제: -1, 오늘: 0, 내일: 1, 모레: 2, "내일 모레": 2, 내일모레: 2, 글피: 3 },
};
const YEARS: Record<string, number> = { 재작년: -2, 작년: -1, 올해: 0, 금년: 0, 내년: 1 };
const SHIFTS: Record<string, number> = {
  ...{ last: -1, previous: -1, this: 0, next: 1 },
  ...{ 지지난: -2, 지난: -1, 저번: -1, 이번: 0, 다음: 1, 담: 1, 다다음: 2 },
};
const UNITS: Record<string, Unit> = {
  ...{ day: "day", weekend: "weekend", week: "week", month: "month", quarter: "quarter", year: "year" },
  ...{ 일: "day", 주말: "weekend", 주일: "week", 주: "week", 달: "month", 개월: "month", 분기: "quarter" },
  ...{ 해: "year", 년: "year" },
};
const COUNTS: Record<string, number> = { a: 1, one: 1, two: 2, three: 3, seven: 7, 일: 1, 한: 1, 두: 2, 세: 3 };
const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const [SHIFT, UNIT] = [anyOf(SHIFTS), anyOf(UNITS)];
const COUNT = `([1-9]\\d{0,2}|${Object.keys(COUNTS).join("|")})`;
const MONTH = `(${MONTHS.map(shortOrWhole).join("|")}|sept)\\.?`;
const WEEKDAY = `(${WEEKDAYS.map(shortOrWhole).join("|")}|[월화수목금토일]요일)`;
const DATE = "(\\d{1,2})(?:st|nd|rd|th)?";
const IN_MONTH = `(?:${DATE} (?:of )?)?${MONTH}|\\d+월`;
const RANGE = /^(.+?) ?(?:\.{2,3}|[~–]| (?:-|to|until|through) |부터) ?(.+?)(?:까지)?$/;
const SINCE = /^since (.+)$|^(.+?) ?(?:부터|이후)$/;

const RULES: [string, Reader][] = [
  [anyOf(DAYS), ([word = ""], today) => around(today, "day", DAYS[word])],
  [anyOf(YEARS), ([word = ""], today) => around(today, "year", YEARS[word])],
  [
    `(?:${SHIFT} ?)?(weekend|week|month|quarter|year|주말)|${SHIFT} ?(주|달|분기|해)`,
    ([, shift, unit, koShift, koUnit], today) =>
      around(today, UNITS[unit ?? koUnit ?? ""], SHIFTS[shift ?? koShift ?? "this"]),
  ],
  [
    `(?:(last|past|next|coming|최근|지난|앞으로|향후|다음) ?)?${COUNT} ?${UNIT}s?(?:간| ?동안)?`,
    ([words = "", way, count = "", unit = ""], today, lean) => {
      // 15일 is a date, and 2주 may be the second week.
      if (!way && /\d[일주년]$|분기/.test(words)) unreadable(words);
      const isPast = way ? /last|past|최근|지난/.test(way) : lean === "past";
      const end = moved(words, today, UNITS[unit], (isPast ? -1 : 1) * (COUNTS[count] ?? Number(count)));
      return isPast ? [addDays(end, 1), today] : [today, addDays(end, -1)];
    },
  ],
  [
    "(\\d{1,3}) ?(?:days? ago|일 ?전)|in (\\d{1,3}) days?|(\\d{1,3})일 ?[뒤후]",
    ([, ago, on, koOn], today) => around(today, "day", ago ? -Number(ago) : Number(on ?? koOn)),
  ],
  [`(?:${SHIFT} ?(week |주 ?)?)?${WEEKDAY}`, weekday],
  ["(\\d{4})(?:[-/]|\\. ?)(\\d{1,2})(?:(?:[-/]|\\. ?)(\\d{1,2}))?", dated],
  ["(?:(\\d{4})년 ?)?(\\d{1,2})월(?: ?(\\d{1,2})일)?", dated],
  [
    `(?:${DATE} (?:of )?${MONTH}|${MONTH}(?: ${DATE})?)(?:,? (\\d{4}))?`,
    ([words = "", before, first, second, after, year], today, lean) =>
      dated([words, year, String(indexIn(MONTHS, first ?? second) + 1), before ?? after], today, lean),
  ],
  ["(\\d{4})년?", ([words, year]) => around(dayFrom(Number(year), 1, 1) ?? impossible(words), "year")],
];

/** Weeks start on Monday, and "last 7 days" ends with today. It throws a DateError for words that it cannot read. */
export function parsePeriod(typed: string, now: number, zone: string, lean: Lean): Period {
  if (typed.length > MAX_LENGTH) unreadable(`${headOf(typed, 40)}…`);
  const words = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.?!]$/, "");
  const [first, last] = rangeOf(words, dayOf(now, zone), lean);
  if (last.number < first.number) {
    throw new DateError(`"${words}" ends before it starts.`, `"${words}": 끝이 시작보다 앞섭니다.`);
  }
  const label = first.number === last.number ? stampOf(first) : `${stampOf(first)} – ${stampOf(last)}`;
  return { from: startOfDay(first, zone), to: startOfDay(addDays(last, 1), zone), first, last, label };
}

function rangeOf(words: string, today: Day, lean: Lean): Span {
  const since = SINCE.exec(words);
  if (since) return [spanOf(since[1] ?? since[2] ?? "", today, "past")[0], today];
  if (/^today and tomorrow$|^오늘[과,]? 내일$/.test(words)) return [today, addDays(today, 1)];
  const [, start, end] = RANGE.exec(words) ?? [];
  if (!start || !end) return spanOf(words, today, lean);
  // In "October to December 2025" the year is of both.
  if (/\d{4}/.test(end) && new RegExp(`^(?!.*\\d{4})(?:from )?(?:${IN_MONTH})`).test(start)) {
    const [, last] = spanOf(end, today, lean);
    return [spanOf(start, last, "past")[0], last];
  }
  const [first] = spanOf(start, today, lean);
  const [, date] = /^(\d{1,2})(?:일|st|nd|rd|th)?$/.exec(end) ?? [];
  const { year, month } = fieldsOf(first);
  if (date) return [first, dayFrom(year, month, Number(date)) ?? impossible(words)];
  // In "Monday to Friday" the end is the next of its name. In "Monday to today" it is counted from today.
  const isNamed = new RegExp(`^(?:${WEEKDAY}$|${IN_MONTH})`).test(end);
  return [first, spanOf(end, isNamed ? first : today, "future")[1]];
}

function spanOf(words: string, today: Day, lean: Lean): Span {
  const bare = words
    .replace(/^(?:(?:for|on|from|during|in(?! \d+ day)) )?(?:the )?/, "")
    .replace(/^(past|coming) (?=(?:week|month|year)$)/, "$1 1 ")
    .replace(new RegExp(`^${anyOf(YEARS)}(?= ?\\d)`), (word) => `${fieldsOf(today).year + (YEARS[word] ?? 0)}년`);
  for (const [source, read] of RULES) {
    const match = new RegExp(`^(?:${source})$`).exec(bare);
    if (match) return read(match, today, lean);
  }
  return unreadable(words);
}

/** The week, month or other unit that holds a day, or one some steps from it. */
function around(day: Day, unit: Unit = "day", shift = 0): Span {
  const { month, weekday } = fieldsOf(day);
  if (unit === "day") return [addDays(day, shift), addDays(day, shift)];
  const monday = addDays(day, shift * 7 - weekday);
  if (unit === "week" || unit === "weekend") return [addDays(monday, unit === "week" ? 0 : 5), addDays(monday, 6)];
  const length = { month: 1, quarter: 3, year: 12 }[unit];
  const before = shift * length - ((month - 1) % length) - 1;
  return [addDays(endOfMonth(day, before), 1), endOfMonth(day, before + length)];
}

function moved(words: string, day: Day, unit: Unit | undefined, count: number): Day {
  if (unit === "day" || unit === "week") return addDays(day, count * (unit === "day" ? 1 : 7));
  return unit === "month" || unit === "year" ? addMonths(day, count * (unit === "month" ? 1 : 12)) : unreadable(words);
}

function weekday([, shift, week, name = ""]: string[], today: Day, lean: Lean): Span {
  const index = Math.max(indexIn(WEEKDAYS, name), "월화수목금토일".indexOf(name.charAt(0)));
  const ahead = index - fieldsOf(today).weekday;
  if (!shift) return around(today, "day", lean === "past" ? -((7 - ahead) % 7) : (ahead + 7) % 7);
  const weeks = SHIFTS[shift] ?? 0;
  return around(today, "day", weeks === -1 && !week ? -((7 - ahead) % 7 || 7) : ahead + weeks * 7);
}

/** A date, or without one a month. */
function dated([words, year, month, date]: (string | undefined)[], today: Day, lean: Lean): Span {
  const now = fieldsOf(today);
  const side = Math.sign(Number(month) - now.month || (date ? Number(date) - now.date : 0));
  const nearest = now.year + (lean === "past" ? -Number(side > 0) : Number(side < 0));
  const day = dayFrom(Number(year ?? nearest), Number(month), Number(date ?? 1)) ?? impossible(words);
  return around(day, date ? "day" : "month");
}

function indexIn(names: string[], word = ""): number {
  return names.findIndex((name) => name.startsWith(word));
}

function anyOf(words: object): string {
  return `(${Object.keys(words).join("|")})`;
}

function shortOrWhole(name: string): string {
  return `${name}|${name.slice(0, 3)}`;
}

function unreadable(words: string): never {
  throw new DateError(
    `Cannot read "${words}" as a period. Give one such as "today", "this week", "last month" or "2027-01-01..2027-01-31".`,
    `"${words}": 기간으로 읽을 수 없습니다. "오늘", "이번 주", "지난달", "2027-01-01..2027-01-31"처럼 적어 주세요.`,
  );
}
