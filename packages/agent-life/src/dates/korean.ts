import { addDays, dayFrom, fieldsOf } from "./calendar.ts";
import {
  calendarDay,
  clockOf,
  type DayPart,
  lastDayOf,
  later,
  type Meaning,
  notUnderstood,
  type Rule,
  rule,
  type Situation,
  type Unit,
} from "./pieces.ts";

const DAYS: Record<string, number> = {
  그저께: -2,
  어제: -1,
  오늘: 0,
  금일: 0,
  내일: 1,
  낼: 1,
  명일: 1,
  모레: 2,
  내일모레: 2,
  낼모레: 2,
  글피: 3,
  그글피: 4,
};
const SHIFTS: Record<string, number> = { 지난: -1, 저번: -1, 이번: 0, 이: 0, 금: 0, 다음: 1, 담: 1, 차: 1, 다다음: 2 };
const YEARS: Record<string, number> = { 작년: -1, 올해: 0, 금년: 0, 내년: 1, 내후년: 2 };
const PARTS: Record<string, DayPart> = {
  오전: "am",
  오후: "afternoon",
  새벽: "dawn",
  아침: "morning",
  점심: "lunch",
  낮: "lunch",
  저녁: "evening",
  밤: "night",
};
const UNITS: Record<string, Unit> = {
  분: "minute",
  시간: "hour",
  일: "day",
  주: "week",
  주일: "week",
  달: "month",
  개월: "month",
  년: "year",
};
const DAY_COUNTS: Record<string, number> = {
  하루: 1,
  이틀: 2,
  사흘: 3,
  나흘: 4,
  닷새: 5,
  엿새: 6,
  이레: 7,
  여드레: 8,
  아흐레: 9,
  열흘: 10,
  보름: 15,
};
const NATIVE_ONES = ["한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"];
const SINO_ONES = "일이삼사오육칠팔구";
const WEEKDAYS = "월화수목금토일";

const NATIVE = `(?:(?:열|스물) ?)?(?:${NATIVE_ONES.join("|")})|열|스무`;
const SINO = `[이삼사오]?십[${SINO_ONES}]?|[${SINO_ONES}]`;
const DIGITS = "(?<![\\d.])\\d{1,6}";
const AMOUNT = `(?:(${DIGITS}(?:\\.\\d)?|${NATIVE}|${SINO}|반|석|넉) ?(${anyOf(UNITS)})( ?반)?|(${anyOf(DAY_COUNTS)}))`;
const MINUTES = `(?: ?(?:(반)(?![찬납품려죽지상바팔차성영장값도복환])|(\\d{1,3}|${SINO})(?: ?분(?!기)|(?<=[0-5][05])(?= |$))( ?전(?=$|[^가-힣]))?|정각))?`;
const YEAR = `(?:(?:(${DIGITS}) ?년|(${anyOf(YEARS)})) ?)?`;

export const KOREAN_RULES: Rule[] = [
  rule(
    `(?:내일 모레|${anyOf(DAYS)})(?!날|배움|신문)`,
    ([word = ""], { today }) => ({
      day: addDays(today, DAYS[word.replace(" ", "")] ?? 0),
    }),
    ({ 0: word, index }) => word === "낼" && index > 0,
  ),
  rule(
    "(지난|저번|이번|다다음|다음|담) ?(?:주(?![말문제식소사차택])|(?=주말|[월화수목금토일]요일))|([금차])주",
    ([, shift, short]) => ({
      week: SHIFTS[shift ?? short ?? ""],
    }),
    ({ 2: short }) => Boolean(short),
  ),
  rule("(지난|이번|다다음|다음|담) ?달(?![리력걀])|(이)달", ([, shift, short]) => ({
    month: SHIFTS[shift ?? short ?? ""],
  })),
  rule(
    `([${WEEKDAYS}])(?:요일|욜)(?: ?날)?|\\(([${WEEKDAYS}])\\)`,
    ([, long, short]) => ({
      weekday: WEEKDAYS.indexOf(long ?? short ?? ""),
    }),
    ({ 2: short }) => Boolean(short),
  ),
  rule(`(?<=(?:이번|다음|담) ?주 ?)([${WEEKDAYS}])(?![가-힣])`, ([, name = ""]) => ({
    weekday: WEEKDAYS.indexOf(name),
  })),
  rule("주말", () => ({ weekday: "weekend" }), true),
  rule("월말|말일|(?<=달 ?)(?:말(?![가-힣])|말(?=까지|에)|마지막 ?날)", () => ({ date: "last" }), true),
  rule("연말|올해 ?말", (_, { today }) => ({ day: dayFrom(fieldsOf(today).year, 12, 31) }), true),
  rule(`${YEAR}(${DIGITS}|${SINO}|[시유]) ?월 ?(?:(\\d{1,3}|${SINO}) ?일(?: ?날)?|말일?)`, monthAndDate),
  rule(
    `${YEAR}(${DIGITS}) ?월(?: ?(?:초|중순))?|${anyOf(YEARS)}|음력`,
    ([words]) => notUnderstood(words),
    ({ 0: words }) => words !== "음력",
  ),
  rule(
    `${YEAR}(${DIGITS}) ?월(?=$|에(?!서)|까지| ?(?:중(?!순)|안에))`,
    (match, situation) => ({ ...monthAndDate(match, situation), isWholeMonth: true }),
    true,
  ),
  rule(`(${DIGITS}) ?일(?: ?날)?(?![간째치차분]| ?동안| ?전)`, ([, date]) => ({ date: Number(date) }), true),
  rule(`(?:${AMOUNT} ?){1,3}(?:뒤|후|이후|이따가?|있다가|안에|안으로|이내|내로|내에)(?![기보원])`, timeFromNow),
  rule(anyOf(PARTS), ([word = ""]) => ({ part: PARTS[word] }), true),
  rule("(?<=(?:오전|오후) ?)(\\d{1,2})(?= |$)", clock),
  rule("정오(?!표)", ([words]) => clockOf(words, 12, 0, true)),
  rule("자정(?!작용)", ([words]) => clockOf(words, 24, 0)),
  rule(`(${DIGITS}) ?시(?![간즌]|리즈)${MINUTES}`, clock, ({ 0: words }) => words === "24시"),
  rule(`(?<!(?:오후|저녁|밤) ?|\\d)(0\\d) ?시(?!간)${MINUTES}`, (match) => {
    const read = clock(match).clock;
    return { clock: read && { ...read, isExact: true } };
  }),
  rule(`(${NATIVE}) ?시(?![간즌절대험합작장리적봉계민청내설점기선도])${MINUTES}`, clock),
];

/** The longest first, so that 내일모레 is not taken for 내일. */
function anyOf(table: object): string {
  return Object.keys(table)
    .sort((a, b) => b.length - a.length)
    .join("|");
}

function numberOf(words: string): number {
  if (/^\d/.test(words)) return Number(words);
  const special = { 반: 0.5, 석: 3, 넉: 4, 유: 6, 시: 10 }[words];
  if (special) return special;
  const sino = (digit: string | undefined): number => (digit ? SINO_ONES.indexOf(digit) + 1 : 0);
  if (words.includes("십")) return (sino(words.split("십")[0]) || 1) * 10 + sino(words.split("십")[1]);
  const tens = words.startsWith("열") ? 10 : words.startsWith("스") ? 20 : 0;
  return tens + NATIVE_ONES.findIndex((one) => words.endsWith(one)) + 1 || sino(words);
}

function clock([words, hour = "", half, minute = "0", before]: string[]): Meaning {
  const read = clockOf(words, numberOf(hour), half ? 30 : numberOf(minute));
  return before && read.clock ? { clock: { ...read.clock, minute: 0, early: read.clock.minute } } : read;
}

function monthAndDate([words, written, named, spelled = "", date]: string[], { today }: Situation): Meaning {
  const month = numberOf(spelled);
  const year = written ? Number(written) : named ? fieldsOf(today).year + (YEARS[named] ?? 0) : undefined;
  return {
    day: date ? calendarDay(words, [year, month, numberOf(date)], today) : lastDayOf(words, year, month, today),
  };
}

function timeFromNow([words = ""]: string[], { today }: Situation): Meaning {
  const amounts = [...words.matchAll(new RegExp(AMOUNT, "g"))].map(
    ([, count = "", unit = "", half, days]): [number, Unit] =>
      days ? [DAY_COUNTS[days] ?? 0, "day"] : [numberOf(count) + (half ? 0.5 : 0), UNITS[unit] ?? "day"],
  );
  return later(words, amounts, today);
}
