import * as fc from "fast-check";
import { expect, test } from "vitest";
import { localAt } from "../dates/calendar.ts";
import { looksLikeCron, nextOf, onceOf } from "./times.ts";

const NEW_YORK = "America/New_York";

function following(cron, from, count, zone = NEW_YORK) {
  const times = [Date.parse(from)];
  while (times.length <= count) times.push(nextOf(cron, zone, times.at(-1)));
  return times.slice(1).map((time) => new Date(time).toISOString().slice(5, 16));
}

test.each([
  ["a time that spring skips is an hour later", "30 2 * * *", "2027-03-13T12:00Z", ["03-14T07:30", "03-15T06:30"]],
  ["a time that autumn repeats comes once", "30 1 * * *", "2027-11-06T12:00Z", ["11-07T05:30", "11-08T06:30"]],
  ["also when asked in the repeated hour", "30 1 * * *", "2027-11-07T06:10Z", ["11-08T06:30"]],
  ["an hourly one loses no hour", "30 * * * *", "2027-11-07T05:00Z", ["11-07T05:30", "11-07T06:30", "11-07T07:30"]],
  ["the morning keeps to the wall clock", "30 7 * * *", "2027-03-13T00:00Z", ["03-13T12:30", "03-14T11:30"]],
  ["Sunday is 0, and a date or a weekday will do", "0 9 5 * 0", "2027-01-01T00:00Z", ["01-03T14:00", "01-05T14:00"]],
])("%s", (_, cron, from, expected) => {
  expect(following(cron, from, expected.length)).toEqual(expected);
});

test("a daily schedule runs once on each day around a change of the clocks, however late it wakes", async () => {
  const changes = [
    [NEW_YORK, "2027-03-14"],
    [NEW_YORK, "2027-11-07"],
    ["Europe/London", "2027-03-28"],
    ["Europe/London", "2027-10-31"],
    ["Australia/Lord_Howe", "2027-04-04"],
    ["Australia/Lord_Howe", "2027-10-03"],
    ["America/Santiago", "2027-04-04"],
    ["America/Santiago", "2027-09-05"],
  ];
  const [hours, minutes] = [fc.constantFrom(0, 1, 2, 3, 23), fc.constantFrom(0, 15, 30, 45)];
  await fc.assert(
    fc.property(fc.constantFrom(...changes), hours, minutes, fc.nat(90), ([zone, day], hour, minute, late) => {
      const days = [];
      for (let now = Date.parse(day) - 3 * 86_400_000; days.length < 6; ) {
        const due = nextOf(`${minute} ${hour} * * *`, zone, now);
        days.push(localAt(due, zone).number);
        now = due + late * 60_000;
      }
      expect(days).toEqual(days.map((_, index) => days[0] + index));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test.each(["* * * *", "0 0 7 * * *", "61 7 * * *", "0 7 30 2 *", "H 7 * * *"])("the line %s is refused", (cron) => {
  expect(() => nextOf(cron, NEW_YORK, 0)).toThrow();
});

test("five words are no cron line", () => {
  expect(looksLikeCron("next mon at 3 pm")).toBe(false);
});

test("a single time is read in its zone, and one that does not exist is refused", () => {
  expect(onceOf("2027-07-01 09:00", NEW_YORK)).toBe(Date.parse("2027-07-01T13:00Z"));
  expect(onceOf("2027-11-07T01:30:00-05:00", NEW_YORK)).toBe(Date.parse("2027-11-07T06:30Z"));
  expect(() => onceOf("2027-03-14 02:30", NEW_YORK)).toThrow("skip");
  expect(() => onceOf("2027-02-30 09:00", NEW_YORK)).toThrow("must be a time");
});

test.each([
  "2027-3-2 15:00",
  "2027/03/02 15:00",
  "2027. 3. 2. 15:00",
  "2027-03-02 3:00 pm",
  "2027-03-03 05:00 +09:00",
  "2027-03-03T05:00:00+0900",
  "2027-03-02t20:00z",
])("%s is three in the afternoon in New York", (at) => {
  expect(onceOf(at, NEW_YORK)).toBe(Date.parse("2027-03-02T20:00Z"));
});

test.each(["02/03/2027 15:00", "2027-03-02", "2027-03-02 15:00 AM"])("the time %s is refused", (at) => {
  expect(() => onceOf(at, NEW_YORK)).toThrow("must be a time");
});
