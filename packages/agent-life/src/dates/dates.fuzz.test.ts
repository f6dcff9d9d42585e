import { FUZZ_TIMEOUT, fuzz } from "@haru/testkit";
import { expect, test } from "vitest";
import { describeDue, isoOf } from "./describe.ts";
import { findDue, parseDue } from "./due.ts";
import { parsePeriod } from "./period.ts";
import { DateError } from "./pieces.ts";

const samples = [
  ...["다음 주 금요일 오후 3시 반까지", "2027년 2월 28일 (일) 밤 열한 시 십 분 전", "한 시간 반 뒤", "내년 시월 말"],
  ...["모레 아침에 치과 예약", "보고서 기한: 이번 달 말일", "3개월 2주 이틀 후", "지난 7일", "1월 5일부터 1월 9일까지"],
  ...[
    "pay rent by next Friday at 3:30pm KST",
    "2027-03-14T02:30-08:00",
    "in 2 weeks",
    "the 3rd of next month",
    "last 30 days",
  ],
];
const words = [
  ..."년월일시분주달반뒤전에~-/.:( ",
  "0",
  "12",
  "31",
  "99",
  "9999",
  "999999",
  "1.5",
  "까지",
  "오전",
  "내일",
  "스물",
  "by ",
  "1일",
  "시간",
];
const ZONES = ["Asia/Seoul", "America/Los_Angeles", "Australia/Lord_Howe"];

test("any words give a real date, or are refused", { timeout: FUZZ_TIMEOUT }, async () => {
  const read = (text, dice) => {
    const moment = {
      now: Date.UTC(2027, 0, 1, dice.below(24 * 730)),
      zone: dice.pick(ZONES),
      locale: dice.pick(["ko", "en"]),
    };
    if (dice.oneIn(4)) {
      const period = parsePeriod(text, moment.now, moment.zone, dice.pick(["past", "future"]));
      return expect(JSON.stringify(period)).not.toContain(":null");
    }
    const due = dice.oneIn(2) ? parseDue(text, moment) : findDue(text, moment).due;
    if (!due) return;
    expect(describeDue(due, moment)).toMatch(/^\d{4}-\d\d-\d\d( \d\d:\d\d)? \(\p{L}+\)$/u);
    expect(Date.parse(isoOf(due, moment.zone))).not.toBeNaN();
  };
  const isRefusal = (error) => error instanceof DateError;
  expect(await fuzz({ samples, words, runs: 1000, isRefusal, read })).toBeGreaterThan(100);
});
