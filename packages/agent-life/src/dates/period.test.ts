import { expect, test } from "vitest";
import { parsePeriod } from "./period.ts";

// Wednesday in Seoul, and still Tuesday in UTC.
const NOW = Date.parse("2027-01-06T02:00+09:00");
const labelOf = (words, lean) => parsePeriod(words, NOW, "Asia/Seoul", lean).label.replace(" – ", " ");

test.each([
  ["today|오늘|Today?|for today", "2027-01-06"],
  ["yesterday|어제|1 day ago|1일 전|last tuesday|2027-01-05|２０２７/1/5|2027년 1월 5일|Jan 5, 2027", "2027-01-05"],
  ["the day after tomorrow|모레|in 2 days|this friday|이번 주 금요일", "2027-01-08"],
  ["this week|week|이번주", "2027-01-04 2027-01-10"],
  ["last week|지난주|저번 주", "2026-12-28 2027-01-03"],
  ["this weekend|주말|이번 주말", "2027-01-09 2027-01-10"],
  ["next monday|다음 주 월요일", "2027-01-11"],
  ["지난주 화요일|last week tuesday", "2026-12-29"],
  ["last month|지난달|2026-12|December 2026|2026년 12월|작년 12월", "2026-12-01 2026-12-31"],
  ["last quarter|지난 분기", "2026-10-01 2026-12-31"],
  ["last year|작년|지난해|2026", "2026-01-01 2026-12-31"],
  ["last 7 days|the past week|최근 7일|지난 일주일|since 2026-12-31", "2026-12-31 2027-01-06"],
  ["next 3 days|앞으로 3일|today to friday|오늘부터 모레까지", "2027-01-06 2027-01-08"],
  ["today and tomorrow", "2027-01-06 2027-01-07"],
  [
    "2027-01-01..2027-01-31|from 2027-01-01 to Jan 31|2027-01-01 – 2027-01-31|2027년 1월 1일~31일",
    "2027-01-01 2027-01-31",
  ],
  ["October to December 2025|from oct 1 to dec 31, 2025|1 oct - 31 dec 2025", "2025-10-01 2025-12-31"],
  ["dec 28 to jan 3, 2029", "2028-12-28 2029-01-03"],
  ["2028-02", "2028-02-01 2028-02-29"],
])("%s", (all, label) => {
  for (const words of all.split("|")) {
    for (const lean of ["past", "future"]) expect([words, labelOf(words, lean)]).toEqual([words, label]);
  }
});

test.each([
  ["friday", "2027-01-01", "2027-01-08"],
  ["수요일", "2027-01-06", "2027-01-06"],
  ["25 dec", "2026-12-25", "2027-12-25"],
  ["3월", "2026-03-01 2026-03-31", "2027-03-01 2027-03-31"],
  ["monday to friday", "2027-01-04 2027-01-08", "2027-01-11 2027-01-15"],
  ["dec 28 to jan 3", "2026-12-28 2027-01-03", "2027-12-28 2028-01-03"],
  ["7 days", "2026-12-31 2027-01-06", "2027-01-06 2027-01-12"],
])("%s leans either way", (words, past, future) => {
  expect([labelOf(words, "past"), labelOf(words, "future")]).toEqual([past, future]);
});

test.each([
  ["America/New_York", "2027-03-14", "2027-03-14T05:00Z", 23],
  ["America/New_York", "2027-11-07", "2027-11-07T04:00Z", 25],
  ["America/Havana", "2027-03-14", "2027-03-14T05:00Z", 23],
])("in %s, %s starts at %s and has %i hours", (zone, day, start, hours) => {
  const { from, to } = parsePeriod(day, NOW, zone, "past");
  expect([from, (to - from) / 3_600_000]).toEqual([Date.parse(start), hours]);
});

test.each([
  ["2027-02-30", "no such date"],
  ["2027-02-02..2027-02-01", "ends before"],
  ["15일", "Cannot read"],
  ["1/2", "Cannot read"],
  ["yesterday at noon", "Cannot read"],
  ["", "Cannot read"],
  ["x".repeat(101), "Cannot read"],
])("refuses %s", (words, message) => expect(() => labelOf(words, "past")).toThrow(message));
