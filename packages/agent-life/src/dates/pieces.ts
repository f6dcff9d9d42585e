import type { Locale } from "../locale.ts";
import { TranslatedError } from "../locale.ts";
import { addDays, addMonths, type Day, dayFrom, endOfMonth, fieldsOf } from "./calendar.ts";

export type DayPart = "am" | "dawn" | "morning" | "lunch" | "afternoon" | "evening" | "night";

/** What a few words say of a time. The pieces of one expression each say something different. */
export interface Meaning {
  day?: Day;
  /** The day is the last of a month that was named alone. */
  isWholeMonth?: true;
  /** Weeks, and months, from this one. */
  week?: number;
  month?: number;
  /** Monday is 0. */
  weekday?: number | "weekend";
  /** Of the month. */
  date?: number | "last";
  part?: DayPart;
  /** An exact one is on the 24-hour clock. `early` is the ten of "ten to three". */
  clock?: { hour: number; minute: number; isExact?: boolean; early?: number };
  /** From now. */
  minutes?: number;
  /** An IANA name, or an offset such as `+09:00`. */
  zone?: string;
}

export interface Situation {
  today: Day;
  zone: string;
  locale: Locale;
}

export interface Rule {
  pattern: RegExp;
  /** It throws a DateError for words that have the form of a date but name none. */
  read(match: string[], situation: Situation): Meaning;
  /** In a sentence the words often mean something else, so they count only with "by", 까지 or another piece. */
  isWeak?: boolean | ((match: RegExpExecArray) => boolean);
}

export interface Piece {
  start: number;
  end: number;
  isWeak: boolean;
  read(): Meaning;
}

export class DateError extends TranslatedError {}

export function rule(source: string, read: Rule["read"], isWeak?: Rule["isWeak"]): Rule {
  return { pattern: new RegExp(source, "gi"), read, isWeak };
}

export function piecesBy(rules: Rule[], text: string, situation: Situation): Piece[] {
  return rules.flatMap(({ pattern, read, isWeak = false }) =>
    [...text.matchAll(pattern)].map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      isWeak: typeof isWeak === "boolean" ? isWeak : isWeak(match),
      read: () => read(match, situation),
    })),
  );
}

export function impossible(words = ""): never {
  throw new DateError(
    `There is no such date or time as "${words.trim()}".`,
    `"${words.trim()}": 없는 날짜나 시각입니다.`,
  );
}

export function notUnderstood(words = ""): never {
  throw new DateError(
    `Cannot read "${words.trim()}" as a due date. Give one such as "tomorrow 3pm", "2027-03-02 15:00" or "none".`,
    `"${words.trim()}": 기한으로 읽을 수 없습니다. "내일 오후 3시", "2027-03-02 15:00", "없음"처럼 적어 주세요.`,
  );
}

/** With no year, it is the next time that the date comes. */
export function calendarDay(
  words: string | undefined,
  [year, month, date]: [number | undefined, number, number],
  today: Day,
): Day {
  const now = fieldsOf(today);
  const hasPassed = month < now.month || (month === now.month && date < now.date);
  const full = year === undefined ? now.year + Number(hasPassed) : year < 100 ? 2000 + year : year;
  return dayFrom(full, month, date) ?? impossible(words);
}

/** With no year, it is this month or the next of that name. */
export function lastDayOf(words: string | undefined, year: number | undefined, month: number, today: Day): Day {
  const now = fieldsOf(today);
  return endOfMonth(calendarDay(words, [year ?? now.year + Number(month < now.month), month, 1], today));
}

export function clockOf(words: string | undefined, hour: number, minute: number, isExact = false): Meaning {
  if (hour > 24 || minute > 59 || (hour === 24 && minute > 0)) impossible(words);
  return { clock: { hour, minute, isExact: isExact || hour === 0 || hour > 12 } };
}

export type Unit = "minute" | "hour" | "day" | "week" | "month" | "year";

/** Days and longer are counted on the calendar, and hours as they pass. */
export function later(words: string | undefined, amounts: [number, Unit][], today: Day): Meaning {
  const total = (unit: Unit): number => amounts.reduce((sum, [count, each]) => sum + (each === unit ? count : 0), 0);
  const [months, days] = [total("year") * 12 + total("month"), total("week") * 7 + total("day")];
  const minutes = Math.round(total("hour") * 60 + total("minute"));
  const isTimed = amounts.some(([, unit]) => unit === "hour" || unit === "minute");
  if (!Number.isInteger(months) || !Number.isInteger(days) || (isTimed && months > 0)) notUnderstood(words);
  return isTimed ? { minutes: days * 1440 + minutes } : { day: addDays(addMonths(today, months), days) };
}
