import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeDue, isoOf } from "./describe.ts";
import { findDue, parseDue } from "./due.ts";
import { DateError } from "./pieces.ts";

const at = (now, zone = "Asia/Seoul", locale = "en") => ({ now: Date.parse(now), zone, locale });
const WEDNESDAY = at("2027-01-06T10:00:30+09:00");
const rows = (table) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
const shown = (due, moment) => (due ? describeDue(due, moment).replace(/^2027-| \(.*/g, "") : "-");
const read = (words, moment = WEDNESDAY) => shown(parseDue(words, moment), moment);

describe("a due date, on Wednesday 6 January at ten", () => {
  test.each(
    rows(`
    01-06 | 오늘 | today | 오늘까지 | 오늘 중으로 | EOD | 수요일 | Wednesday | Jan 6 | 1월 6일
    01-07 | 내일 | 낼 | Tomorrow | by tomorrow | 하루 뒤 | in a day
    01-08 | 모레 | 내일모레 | 내일 모레 | 이틀 뒤 | 2일 후 | the day after tomorrow | 금요일까지 | 이번 주 금요일 | this Friday | fri | end of the week | 1월 8일 (금) | Fri, Jan 8 | 8일 | the 8th
    01-09 | 글피 | 사흘 후에 | 주말 | 이번 주말 | this weekend | in 3 days | three days from now
    01-10 | 이번 주 | 이번 주 일요일 | this week | 이번주까지
    01-11 | 월요일 | 다음 주 월요일 | 담주 월욜 | next Monday | Monday next week | next week on Monday
    01-13 | 일주일 뒤 | 1주 후 | in a week | next week | 다음 주
    01-15 | 다음주금요일 | next Friday | 2027-01-15 | 2027/1/15 | 2027. 1. 15. | 20270115 | 1/15 | 15/1/2027 | 15.01.2027 | 15 January | January 15th, 2027 | the 15th of Jan | 15-Jan-2027 | Jan. 15 | January fifteenth
    01-17 | 다음 주까지 | by next week
    01-19 | 다다음 주 화요일
    01-31 | 월말 | 이번 달 말 | 이달 말일 | 1월 말까지 | end of the month
    02-03 | 다음 달 3일 | 3일 | 2/3 | the 3rd of next month
    02-06 | 한 달 뒤 | 1개월 후 | in a month
    02-28 | 다음 달 말 | end of next month
    03-31 | March | in March | by March | end of March | 3월 | 3월까지 | 3월 중 | 3월 말
    2028-03-31 | in March 2028 | 내년 3월
    2028-01-05 | 1월 5일 | Jan 5 | 내년 1월 5일 | 28년 1월 5일
    01-06 10:30 | 30분 뒤 | 삼십 분 후 | 반 시간 뒤 | in half an hour | in 30m | 10시 반 | half past ten
    01-06 11:30 | 한 시간 반 뒤 | 1시간 30분 후에 | in an hour and a half | in 1h30m | in 1.5 hours | in 1 hour and 30 minutes
    01-06 12:00 | 정오 | 12시 | 낮 12시 | 오후 12시 | 점심 | noon | 12pm
    01-06 14:50 | 3시 10분 전 | ten to three | 오후 두 시 오십 분 | 2:50 | 2.50pm
    01-06 15:00 | 3시 | 세 시 | 세시에 | 15시 | at 3 | 3pm | 3 P.M. | 15:00 | three o'clock | this afternoon | 6am UTC | 2027-01-06T06:00:00.000Z
    01-06 21:00 | 9시 | at 9 | tonight | 오늘 밤 | today at 9 | 밤 아홉 시
    01-07 00:00 | 자정 | 오늘 밤 12시 | 오늘 자정까지 | midnight | tonight at 12 | 내일 오전 12시 | 24시
    01-07 01:00 | 오늘 밤 1시 | 새벽 1시 | 내일 새벽 한 시 | 1am | 01:00 | 01시
    01-07 09:00 | 내일 9시 | 내일 아침 | 오전 9시 | 9am | tomorrow morning | tomorrow at 9 | 2027-01-07 09:00
    01-07 15:00 | 내일 오후 3시 | 내일오후3시 | 내일 3시쯤 | 내일 오후 ３시 | 내일 3pm | 내일 오후 03:00 | tomorrow at 3pm | 3pm tomorrow | tomorrow at 3 in the afternoon | 2027-01-07T15:00+09:00 | 2027-01-07 01:00 America/New_York | 2027-01-07T01:00:00-05:00 | 2027. 1. 7. 오후 3:00:00
    01-07 19:30 | 내일 저녁 7시 반 | 내일 저녁 일곱 시 30분까지 | tomorrow evening at 7:30 | Jan 7 7:30pm | 7 Jan 19:30
    01-13 09:00 | 수요일 오전 9시 | Wednesday 9am`).flatMap(([due, ...spellings]) =>
      spellings.map((each) => [each, due]),
    ),
  )("%s is %s", (words, due) => {
    expect(read(words)).toBe(due);
    expect(read(words.normalize("NFD"))).toBe(due);
  });

  test.each(
    rows(`
    no such date | 2월 30일 | 13월 1일 | 내일 25시 | 3시 70분 | 오전 15시 | 32일 | 다음 달 30일 | Feb 30 | April 31 at 3pm | 31 April | Jan 45 | 2027-02-29 | tomorrow at 25:00 | tomorrow at 25 | 15am | 9am in the evening
    Cannot read | someday | 언젠가 | 내일 아무때나 | tomorrow-ish | every Monday | 매주 월요일 | 다음 달 첫째 주 | 3월 초 | 3월부터 | in March at 3pm | 음력 1월 1일 | 3pm CST | 15:00 Asia/Nowhere | 3 | 내일 30분 뒤 | 다음 달 금요일 | 2 days before Friday
    more than one | Monday Tuesday | 내일 3시 5시 | 오늘 1월 9일
    does not fit | 1월 8일 월요일 | Monday, Jan 8
    day or the month | 03/04/2027 | 3.4.2027`).flatMap(([cause, ...spellings]) =>
      spellings.map((each) => [each, cause]),
    ),
  )("%s is refused: %s", (words, cause) => expect(() => read(words)).toThrow(cause));
});

test.each([
  ["2026-12-31T23:30+09:00", "내일", "01-01"],
  ["2026-12-31T23:30+09:00", "in 45 minutes", "01-01 00:15"],
  ["2026-12-31T23:30+09:00", "다음 달 5일", "01-05"],
  ["2026-12-31T23:30+09:00", "다음 주 월요일", "01-04"],
  ["2026-12-31T23:30+09:00", "3시", "01-01 15:00"],
  ["2026-12-31T23:30+09:00", "tonight", "2026-12-31"],
  ["2027-01-01T00:10+09:00", "today", "01-01"],
  ["2027-01-01T00:10+09:00", "내일 오후 3시", "01-02 15:00"],
  ["2027-01-01T00:10+09:00", "tonight at 1", "01-01 01:00"],
  ["2027-01-31T12:00+09:00", "in a month", "02-28"],
  ["2027-01-10T12:00+09:00", "주말", "01-10"],
  ["2027-03-01T12:00+09:00", "Feb 29", "2028-02-29"],
])("at %s, %s is %s", (now, words, due) => expect(read(words, at(now))).toBe(due));

test("daylight saving moves no wall-clock time, and hours are counted as they pass", () => {
  const iso = (words, now) => isoOf(parseDue(words, at(now, "America/New_York")), "America/New_York");
  expect(iso("tomorrow at 3pm", "2027-03-13T23:30-05:00")).toBe("2027-03-14T15:00:00-04:00");
  expect(iso("in 24 hours", "2027-03-13T15:00-05:00")).toBe("2027-03-14T16:00:00-04:00");
  expect(() => iso("tomorrow 2:30am", "2027-03-13T15:00-05:00")).toThrow("The clocks skip 2027-03-14 02:30");
  expect(iso("내일 새벽 1시 반", "2027-11-06T15:00-04:00")).toBe("2027-11-07T01:30:00-04:00");
  expect(iso("in an hour", "2027-11-07T01:30-04:00")).toBe("2027-11-07T01:30:00-05:00");
  expect(iso("3/4", "2027-01-06T10:00-05:00")).toBe("2027-03-04");
});

test("a date is shown with its weekday", () => {
  const due = parseDue("내일 오후 3시", WEDNESDAY);
  expect(describeDue(due, WEDNESDAY)).toBe("2027-01-07 15:00 (Thu)");
  expect(describeDue(due, { ...WEDNESDAY, locale: "ko" })).toBe("2027-01-07 15:00 (목)");
});

describe("in a sentence", () => {
  test.each(
    rows(`
    내일 오후 3시 치과 | 01-07 15:00 | 치과
    내일3시치과 | 01-07 15:00 | 치과
    치과내일3시 | 01-07 15:00 | 치과
    내일 치과 오후 3시에 | 01-07 15:00 | 치과
    보고서 금요일까지 제출 | 01-08 | 보고서 제출
    내일 저녁 약속 | 01-07 18:00 | 저녁 약속
    내일 에어컨 청소 | 01-07 | 에어컨 청소
    내일 3시 반찬 사기 | 01-07 15:00 | 반찬 사기
    내일 3시 마감재 주문 | 01-07 15:00 | 마감재 주문
    내일 경주 출장 | 01-07 | 경주 출장
    15일에 월세 | 01-15 | 월세
    월요일 회의 자료 내일까지 | 01-07 | 월요일 회의 자료
    내일 3시반치과 | 01-07 15:30 | 치과
    내일 오후 4 치과 | 01-07 16:00 | 치과
    내일 오후 3시 30 치과 | 01-07 15:30 | 치과
    다음 주 화 3시 회의 | 01-12 15:00 | 회의
    시월 삼일 여행 | 10-03 | 여행
    오는 금요일 회식 | 01-08 | 회식
    오늘도 운동 | 01-06 | 운동
    내일 3시 PT | 01-07 15:00 | PT
    call tommorow at 1530 | 01-07 15:30 | call
    call tomorrow at three thirty | 01-07 15:30 | call
    call tomorrow 3p | 01-07 15:00 | call
    call tomorrow 3 | 01-07 15:00 | call
    call in forty-five minutes | 01-06 10:45 | call
    pay on the 15th online | 01-15 | pay online
    tomorrow to call mom at 3pm | 01-07 15:00 | call mom
    at 3pm to call mom tomorrow | 01-07 15:00 | call mom
    1/8 보고서 | 01-08 | 보고서
    call mom tomorrow at 3pm | 01-07 15:00 | call mom
    tomorrow at 3 call mom | 01-07 15:00 | call mom
    pay rent by Jan 15, online | 01-15 | pay rent, online
    take out the cake in 20 minutes | 01-06 10:20 | take out the cake
    send Monday's notes on Friday | 01-08 | send Monday's notes
    renew in March | 03-31 | renew in March
    3월까지 이사 | 03-31 | 3월까지 이사
    book hotel by the end of March | 03-31 | book hotel
    call on Friday to plan the trip in March | 01-08 | call to plan the trip in March
    3월에 산 옷 내일 환불 | 01-07 | 3월에 산 옷 환불
    watch Saturday Night Live on Sunday | 01-10 | watch Saturday Night Live
    dentist Friday downtown at 3pm | 01-08 15:00 | dentist Friday downtown
    call Bob Friday about the roof | 01-08 | call Bob about the roof
    call Mom Today | 01-06 | call Mom
    Friday dentist | 01-08 | dentist
    party Saturday night | 01-09 21:00 | party
    taxes (due 4/15) | 04-15 | taxes`),
  )("%s", (sentence, due, text) => {
    const found = findDue(sentence, WEDNESDAY);
    expect([shown(found.due, WEDNESDAY), found.text]).toEqual([due, text]);
  });

  test.each(
    rows(`
    buy 1/2 cup of sugar | call May | buy 2 may flowers | fix the sun lamp | look at 3 options | read John 3:16 | morning run | upgrade to 1.2.3 | reply to the mail from Monday | open logs/2027-01-05.txt | file last Friday's receipt | study for 3 hours | book the 3rd floor | put it in a box
    watch Saturday Night Live | Friday Night Lights tickets | buy the Sunday Times | order a TV on Black Friday | prepare Sunday school lesson | cancel USA Today | watch The Day After Tomorrow | listen to Midnight Rain | fill in May timesheet | May needs a lift | read a novel by May Sarton
    3시간 공부 | 내일배움카드 신청 | 오늘의집 주문 | 저녁 약속 잡기 | 밤 사기 | 3일 여행 계획 | 한시적 할인 확인 | 24시 편의점 찾기 | 3월 카드값 확인 | 연말정산 | 아침 점심 저녁 약 챙기기 | 돈 낼 것 | 어제 산 옷 환불 | 다음 주문 확인 | 금주 시작`).flat(),
  )("%s has no date", (text) => expect(findDue(text, WEDNESDAY)).toEqual({ due: undefined, text }));

  test.each(
    rows(`
    2월 30일 치과 | 내일 25시 치과 | dentist on Feb 30 | gym every Monday | 매주 월요일 분리수거 | 금요일 하루 전 예약 | pack 2 days before Friday | move Monday to Tuesday | meeting 3-4pm | 다음 달 첫째 주 월요일 회의 | 3월 중순에 이사 | 3월 전에 이사 | standup 2027-01-08 09:00-10:00 | gym Mondays at 6pm | take pills daily at 9am | call at 3pm London time | call at 3pm ET | call in a few days | 며칠 뒤 전화`).flat(),
  )("%s is refused", (text) => expect(() => findDue(text, WEDNESDAY)).toThrow(DateError));
});

test("any mix of date words gives a date that reads back the same, or a DateError", async () => {
  const words =
    "내일 다음 주 달 월 일 시 분 반 전 뒤 년 오후 밤 말 까지 금요일 세 십 in at next Feb days hours pm UTC T Z - / : . + ( 0 1 12 24 31 2027 9999".split(
      " ",
    );
  const token = fc.oneof(
    { arbitrary: fc.constantFrom(...words), weight: 9 },
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  const text = fc
    .array(fc.tuple(token, fc.constantFrom("", " ")), { maxLength: 9 })
    .map((parts) => parts.flat().join(""));
  const moment = at("2027-03-13T23:30-05:00", "America/New_York");
  let dates = 0;
  const check = (sentence) => {
    let due = null;
    try {
      due = findDue(sentence, moment).due;
    } catch (error) {
      expect(error).toBeInstanceOf(DateError);
    }
    if (!due) return;
    dates++;
    expect(parseDue(isoOf(due, moment.zone), moment)).toEqual(due);
  };
  await fc.assert(fc.property(text, check), { seed: 6, numRuns: 3000 });
  for (const word of [...words, "1일", "in 1h ", "1시간 "]) check(word.repeat(1000 / word.length));
  expect(dates).toBeGreaterThan(100);
});
