import {
  calendarDay,
  clockOf,
  DateError,
  type Meaning,
  notUnderstood,
  type Rule,
  rule,
  type Situation,
} from "./pieces.ts";

/** Not inside a longer number, a version, a path or an identifier. */
const BEFORE = "(?<![\\w/.:#=$-])";
const AFTER = "(?![\\w/%]|[.:-]\\d)";
const AFTER_CLOCK = "(?<=(?:\\d:\\d\\d(?:\\.\\d{1,9})?|[ap]m|[ap]\\.m\\.|noon|[시분])";
const ZONES: Record<string, string> = {
  KST: "Asia/Seoul",
  JST: "Asia/Tokyo",
  EST: "America/New_York",
  EDT: "America/New_York",
  MST: "America/Denver",
  MDT: "America/Denver",
  PST: "America/Los_Angeles",
  PDT: "America/Los_Angeles",
  CET: "Europe/Paris",
  CEST: "Europe/Paris",
};

export const NUMERIC_RULES: Rule[] = [
  rule(
    `${BEFORE}(\\d{4})([-/]|\\. ?)(\\d{1,2})\\2(\\d{1,2})(?:(?=T\\d)|${AFTER}\\.?)`,
    ([words, year, , month, date], { today }) => ({
      day: calendarDay(words, [Number(year), Number(month), Number(date)], today),
    }),
  ),
  rule(
    `${BEFORE}(20\\d\\d)(\\d\\d)(\\d\\d)${AFTER}`,
    ([words, year, month, date], { today }) => ({
      day: calendarDay(words, [Number(year), Number(month), Number(date)], today),
    }),
    true,
  ),
  rule(`${BEFORE}(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4})${AFTER}`, eitherOrder),
  rule(`${BEFORE}(\\d{1,2})(/)(\\d{1,2})(?:/(\\d\\d))?${AFTER}`, eitherOrder, isFraction),
  rule(
    `(?:${BEFORE}|(?<=\\dT))(\\d{1,2}):(\\d\\d)(:\\d\\d(?:\\.\\d{1,9})?)?(?![\\d:])`,
    ([words, hour = "", minute, seconds]) =>
      clockOf(words, Number(hour), Number(minute), hour.startsWith("0") || Boolean(seconds)),
    // As in John 3:16.
    ({ 1: hour, 2: minute }) => hour?.length === 1 && Number(minute) % 5 !== 0,
  ),
  // After 오후, a leading zero is only padding.
  rule("(?<=(?:오후|저녁|밤) ?)(\\d{1,2}):(\\d\\d)(?::\\d\\d)?(?![\\d:])", ([words, hour, minute]) =>
    clockOf(words, Number(hour), Number(minute)),
  ),
  // With a date in figures before it, the time is on the 24-hour clock too.
  rule("(?<=\\d{4}-\\d\\d-\\d\\d[T ])(\\d\\d):(\\d\\d)(?![\\d:]| ?[ap]\\.?m\\b)", ([words, hour, minute]) =>
    clockOf(words, Number(hour), Number(minute), true),
  ),
  rule(`${AFTER_CLOCK} ?)(?:Z|UTC|GMT)\\b(?![+-]\\d)`, () => ({ zone: "UTC" })),
  // A minus is an offset only in a full timestamp: 09:00-10:00 is a meeting's hours.
  rule(
    `(?:${AFTER_CLOCK} ?)(?:(?:UTC|GMT)(?=[+-])|(?=\\+))|(?<=\\dT\\d\\d:\\d\\d|\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})? ?))([+-])(\\d\\d?)(?::?(\\d\\d))?\\b`,
    ([, sign, hours = "", minutes = "00"]) => ({ zone: `${sign}${hours.padStart(2, "0")}:${minutes}` }),
  ),
  rule(
    `${AFTER_CLOCK} )(?:Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Canada|Etc|Europe|Indian|Pacific|US)/[\\w/+-]+`,
    ([zone]) => ({ zone }),
  ),
  rule(`${AFTER_CLOCK} ?)(?:[CEMP][SD]T|[BIJK]ST|CES?T|AE[SD]T|SGT|HKT)\\b`, ([name = ""]) => ({
    zone: ZONES[name.toUpperCase()] ?? notUnderstood(name),
  })),
];

/** Korea, Japan and the United States put the month first. Elsewhere 3/4 could be either. */
function eitherOrder([words, first, mark, second, written]: string[], { today, zone, locale }: Situation): Meaning {
  const [a, b, year] = [Number(first), Number(second), written ? Number(written) : undefined];
  // In Korea, 27/01/05 begins with the year.
  if (written?.length === 2 && (locale !== "en" || a > 12)) notUnderstood(words);
  const isMonthFirst =
    mark === "/" &&
    (/^(?:US\/|America\/(?:New_York|Chicago|Denver|Phoenix|Los_Angeles|Anchorage|Detroit)|Pacific\/Honolulu)/.test(
      zone,
    ) ||
      (!written && (locale !== "en" || /^Asia\/(?:Seoul|Tokyo)/.test(zone))));
  if (a <= 12 && b <= 12 && a !== b && !isMonthFirst) {
    throw new DateError(
      `"${words}" could have the day or the month first. Name the month, or write YYYY-MM-DD.`,
      `"${words}": 월과 일의 순서를 알 수 없습니다. YYYY-MM-DD 꼴로 적어 주세요.`,
    );
  }
  return { day: calendarDay(words, a > 12 && b <= 12 ? [year, b, a] : [year, a, b], today) };
}

function isFraction({ 0: words, 1: top, 3: bottom, 4: year, index, input }: RegExpExecArray): boolean {
  const [a, b] = [Number(top), Number(bottom)];
  if (year || (index === 0 && a <= 12 && /[가-힣]/.test(input))) return false;
  return (a <= b && b <= 10) || (a > 12 && b > 12) || words === "24/7";
}
