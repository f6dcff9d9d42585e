import { casual } from "chrono-node/en";
import { addDays, dayFrom, fieldsOf } from "./calendar.ts";
import {
  calendarDay,
  clockOf,
  type DayPart,
  impossible,
  lastDayOf,
  later,
  type Meaning,
  notUnderstood,
  type Rule,
  rule,
  type Situation,
  type Unit,
} from "./pieces.ts";

// chrono-node reads dates with a month's name. It passes over an impossible time, and does its sums in the
// process's zone, so clocks and counting are done here.

const COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const OTHER_COUNTS: Record<string, number> = {
  a: 1,
  an: 1,
  fifteen: 15,
  twenty: 20,
  thirty: 30,
  forty: 40,
  fifty: 50,
  sixty: 60,
  ninety: 90,
  "half a": 0.5,
  "half an": 0.5,
  "a couple of": 2,
  half: 30,
  quarter: 15,
};
const UNITS: [RegExp, Unit][] = [
  [/^mo/, "month"],
  [/^m/, "minute"],
  [/^h/, "hour"],
  [/^d/, "day"],
  [/^w/, "week"],
  [/^y/, "year"],
];
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

const LARGER = `fifteen|(?:twenty|thirty|forty|fifty|sixty|ninety)(?:[- ](?:${COUNTS.slice(1, 10).join("|")}))?`;
const MINUTE = `(?:[. ]?([0-5]\\d)| (${LARGER}))?`;
const HOUR = `\\d{1,2}|${COUNTS.slice(1).join("|")}`;
const AMOUNT = `(\\d{1,4}(?:\\.\\d)? ?|(?:half an?|a couple of|an?|${LARGER}|${COUNTS.join("|")}) )(min(?:ute)?s?|h(?:(?:ou)?rs?)?|days?|weeks?|months?|years?|(?<=\\d)[mdw])(?![a-z])( and a half)?`;
const AMOUNTS = `${AMOUNT}(?:,? ?(?:and )?${AMOUNT}){0,2}`;
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun";
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
const DATE =
  "(?:\\d{1,2}(?:st|nd|rd|th)?|(?:twenty[- ]|thirty[- ])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\\w{3,5}teen|twentie|thirtie)th))\\b";
const MERIDIEM = "[ap](?:m\\b|\\.m\\b\\.?)";
const ENDS =
  "(?=$|[,;!?)]|\\.(?!\\d)| (?:to|with|for|in|on|at|about|sharp|today|tonight|tomorrow|this|next|\\w+day)\\b)";

export const ENGLISH_RULES: Rule[] = [
  rule(
    "\\b(?:(today|eod|end of (?:the )?day)|(?:the )?(day after )?(?:tomm?orr?ow|tmrw?)|(yesterday))\\b",
    ([, now, after, past], { today }) => ({
      day: addDays(today, now ? 0 : past ? -1 : after ? 2 : 1),
    }),
  ),
  rule("\\b(?:tonight|this (morning|afternoon|evening))\\b", ([, part = "night"], { today }) => ({
    day: today,
    part: partOf(part),
  })),
  rule(
    `\\b(?:(this coming|this|coming|next|last) )?(?<!\\b(?:black|cyber|easter|good|palm|ash) )(${WEEKDAY}|weekend)\\b`,
    weekday,
    ({ 1: shift, 2: name = "" }) => !shift && !/day$/i.test(name),
  ),
  rule("\\b(this|next) (week|month)\\b", ([, shift, unit = ""]) => ({ [unit.toLowerCase()]: shiftOf(shift) })),
  rule("\\b(?:the )?end of (?:the |(this|next) )?(week|month|year)\\b", endOf),
  rule(`\\b(?:with)?in ${AMOUNTS}(?: from now)?|\\b${AMOUNTS} (?:from now|from today|later)\\b`, timeFromNow),
  rule(
    `\\b(?:${MONTH}[ -](?:the )?${DATE}(?![:.]\\d| ?${MERIDIEM})|(?<![:.])(?:the )?${DATE}(?: of |[ -])?${MONTH})(?:(?:, ?|[ -])\\d{4}\\b)?`,
    namedMonth,
    // As verbs, "may" and "march" have words after them.
    ({ 0: words, index, input }) =>
      /\bma(?:y|rch)\b/.test(words) && index > 0 && /^ [a-z]/.test(input.slice(index + words.length)),
  ),
  rule(
    `\\b(?:in|by|of) ${MONTH}(?![ -](?:the )?${DATE})|\\bnext year\\b`,
    ([words]) => notUnderstood(words),
    // A book may be by May Sarton.
    ({ 0: words, index, input }) => !/^by/i.test(words) || /^ [A-Z]/.test(input.slice(index + words.length)),
  ),
  rule(`(?:\\b(?:in|by) |^)(${MONTH})(?: (\\d{4}))?${ENDS}`, wholeMonth, ({ 0: words }) => !/^(?:in|by) /i.test(words)),
  rule(`\\b(?:the )?end of (${MONTH})(?: (\\d{4})\\b)?`, endOfNamedMonth),
  rule(
    "\\b(?:the )?(\\d{1,2})(?:st|nd|rd|th)\\b(?! (?:floor|grade|street|avenue|edition|chapter|page|draft|time|birthday|anniversary|quarter|party))",
    ([, date]) => ({ date: Number(date) }),
    true,
  ),
  rule("\\b(?:morning|afternoon|evening|night)\\b", ([part = ""]) => ({ part: partOf(part) }), true),
  rule(`(?<![\\w.:])(${HOUR})(?:[:. ]?(\\d\\d)(?::\\d\\d)?)? ?(${MERIDIEM})`, withMeridiem),
  rule("\\b(?:12 ?)?(?:noon|midday|(midnight))\\b", ([words, midnight]) => clockOf(words, midnight ? 24 : 12, 0, true)),
  rule(`\\b(${HOUR}) ?o['’]?clock\\b`, ([words, hour = ""]) => clockOf(words, countOf(hour), 0)),
  rule(
    `\\b(?:a )?(half|quarter|five|ten|twenty) (past|to) (${HOUR})(?: ?(${MERIDIEM})|\\b)`,
    pastOrTo,
    ({ 1: count = "" }) => !/half|quarter/i.test(count),
  ),
  rule(`(?<=\\b(?:at|around) |@ ?)(${HOUR})${MINUTE}${ENDS}`, bareHour),
  rule(`(?<=\\bby |(?:day|tomorrow|tonight) )(1[0-2]|[1-9]|${COUNTS.slice(1).join("|")})${ENDS}`, bareHour),
  rule(`(?<=(?:^|day |tomorrow |tonight )(?:at|by) )(${HOUR})${MINUTE}\\b(?![:./-]\\d)`, bareHour),
  rule("(?<![\\w.:])(1[0-2]|[1-9])(?::(\\d\\d))?([ap])\\b", withMeridiem, true),
];

function countOf(words: string): number {
  const word = words.trim().toLowerCase();
  const one = (part: string): number =>
    OTHER_COUNTS[part] ?? (COUNTS.includes(part) ? COUNTS.indexOf(part) : Number(part));
  return OTHER_COUNTS[word] ?? word.split(/[- ]/).reduce((sum, part) => sum + one(part), 0);
}

function partOf(word: string): DayPart {
  return word.toLowerCase() as DayPart;
}

function shiftOf(word = ""): number {
  return { next: 1, last: -1 }[word.toLowerCase()] ?? 0;
}

function weekday([, shift, name = ""]: string[], { today }: Situation): Meaning {
  const index = WEEKDAYS.indexOf(name.slice(0, 3).toLowerCase());
  const weeks = shiftOf(shift);
  if (weeks < 0 && index >= 0) return { day: addDays(today, -((fieldsOf(today).weekday - index + 7) % 7 || 7)) };
  return { weekday: index < 0 ? "weekend" : index, ...(weeks !== 0 && { week: weeks }) };
}

function endOf([, shift, unit = ""]: string[], { today }: Situation): Meaning {
  if (/month/i.test(unit)) return { month: shiftOf(shift), date: "last" };
  if (/year/i.test(unit)) return { day: dayFrom(fieldsOf(today).year + shiftOf(shift), 12, 31) };
  // The working week, unless that is over.
  return { week: shiftOf(shift), weekday: shiftOf(shift) === 0 && fieldsOf(today).weekday > 4 ? 6 : 4 };
}

function timeFromNow([words = ""]: string[], { today }: Situation): Meaning {
  const amounts = [...words.toLowerCase().matchAll(new RegExp(AMOUNT, "g"))].map(
    ([, count = "", unit = "", half]): [number, Unit] => [
      countOf(count) + (half ? 0.5 : 0),
      UNITS.find(([start]) => start.test(unit))?.[1] ?? "day",
    ],
  );
  return later(words, amounts, today);
}

function namedMonth([words = ""]: string[], { today }: Situation): Meaning {
  const year = /\d{4}$/.exec(words)?.[0];
  // A leap year lets every real date through, and keeps "Feb 30" from being read as February 2030.
  const plain = words.replace(/[, -]*\d{4}$|\bthe /gi, "");
  const [result] = casual.parse(`${plain} 2028`);
  if (!result?.start.isCertain("day") || result.start.get("year") !== 2028 || result.index > 0) impossible(words);
  const [month, date] = [result.start.get("month") ?? 0, result.start.get("day") ?? 0];
  return { day: calendarDay(words, [year ? Number(year) : undefined, month, date], today) };
}

function endOfNamedMonth([words, name = "", year]: string[], { today }: Situation): Meaning {
  const month = MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
  return { day: lastDayOf(words, year ? Number(year) : undefined, month, today) };
}

function wholeMonth(match: string[], situation: Situation): Meaning {
  return { ...endOfNamedMonth(match, situation), isWholeMonth: true };
}

function bareHour([words, hour = "", figures, spelled = "0"]: string[]): Meaning {
  return clockOf(words, countOf(hour), countOf(figures ?? spelled), hour.startsWith("0"));
}

function withMeridiem([words, hour = "", minute = "0", meridiem = ""]: string[]): Meaning {
  const [count, isPm] = [countOf(hour), /^p/i.test(meridiem)];
  if (count > (isPm ? 23 : 12) || (isPm && count === 0)) impossible(words);
  return clockOf(words, (count % 12) + (isPm ? 12 : 0), Number(minute), true);
}

function pastOrTo([words = "", count = "", side = "", hour = "", meridiem]: string[]): Meaning {
  const { clock } = meridiem ? withMeridiem([words, hour, "0", meridiem]) : clockOf(words, countOf(hour), 0);
  return { clock: clock && { ...clock, [/past/i.test(side) ? "minute" : "early"]: countOf(count) } };
}
