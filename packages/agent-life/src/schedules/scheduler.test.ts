import { createScratch } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { outbox, sendSkill, skill } from "../session/test-skills.ts";
import { addSchedule } from "./add.ts";
import { checkSchedules } from "./check.ts";
import { placeOf } from "./place.ts";
import { Scheduler } from "./scheduler.ts";
import { State } from "./state.ts";
import { testHome } from "./test-home.ts";

const FILE = "~/.haru/schedules.yaml";
const NONE = "No open to-dos.";
const at = (time) => vi.setSystemTime(Date.parse(`${time}+09:00`));
const fileOf = (...entries) => ({
  [FILE]: `schedules:\n${entries.map((each) => `  - ${JSON.stringify(each)}\n`).join("")}`,
});

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T06:00+09:00") }));
afterEach(() => void vi.useRealTimers());

test("it runs at its time in its own zone, and once for all that were missed", async () => {
  using scratch = createScratch();
  const home = testHome(scratch);
  await addSchedule(home, { id: "list", cron: "30 22 * * *", zone: "europe/london", skill: "todo-list" });
  at("2027-01-06T07:29");
  expect(await home.look()).toEqual([]);
  at("2027-01-06T07:30");
  expect([await home.look(), await home.look()]).toEqual([[NONE], []]);
  at("2027-01-11T12:00");
  home.restart();
  expect([await home.look(), await home.look()]).toEqual([[NONE], []]);
  expect(home.runs("list").map(({ status, due }) => [status, new Date(due).toJSON()])).toEqual([
    ["ok", "2027-01-05T22:30:00.000Z"],
    ["ok", "2027-01-06T22:30:00.000Z"],
  ]);
});

test("one for a single time runs once, even if it is late or is turned off and on", async () => {
  using scratch = createScratch();
  const home = testHome(scratch);
  const { entry } = await addSchedule(home, { id: "once", at: "내일 오후 3시", skill: "todo-list" });
  expect(entry).toMatchObject({ at: "2027-01-07 15:00", zone: "Asia/Seoul" });
  at("2027-01-07T20:00");
  expect(await home.look()).toEqual([NONE]);
  for (const enabled of [false, true]) {
    scratch.write(fileOf({ ...entry, enabled }, { id: "old", at: "2026-05-05 10:00", skill: "todo-list" }));
    expect(await home.look()).toEqual([]);
  }
  await expect(addSchedule(home, { id: "x", at: "2027-01-07 19:00", skill: "todo-list" })).rejects.toThrow("passed");
});

test("edits are picked up, a broken entry is told once, and one that was off has missed nothing", async () => {
  const good = { id: "good", cron: "0 7 * * *", skill: "todo-list" };
  const broken = [
    { ...good, id: "typo", cron: "7am" },
    { ...good, id: "gone", skill: "weather" },
  ];
  using scratch = createScratch(fileOf(...broken, good));
  const home = testHome(scratch);
  expect(await home.look()).toEqual([
    expect.stringContaining("schedules.yaml:2: typo: cron: must have five fields"),
    expect.stringContaining("gone: There is no program skill weather."),
  ]);
  expect((await checkSchedules(home)).map(({ verdict }) => verdict)).toEqual(["failed", "failed"]);
  scratch.write(fileOf(good, ...broken));
  home.restart();
  at("2027-01-06T07:00");
  expect(await home.look()).toEqual([NONE]);

  scratch.write(fileOf({ ...good, enabled: false }));
  at("2027-01-07T08:00");
  expect(await home.look()).toEqual([]);
  scratch.write(fileOf({ ...good, cron: "0 7,9 * * *" }));
  expect(await home.look()).toEqual([]);
  at("2027-01-07T09:00");
  expect(await home.look()).toEqual([NONE]);
  scratch.write(fileOf(broken[0]));
  expect(await home.look()).toEqual([expect.stringContaining("typo")]);
});

test("a clock that steps back repeats nothing, and one that was years ahead loses nothing", async () => {
  using scratch = createScratch(fileOf({ id: "list", cron: "0 7 * * *", skill: "todo-list" }));
  const home = testHome(scratch);
  const counts = [];
  for (const time of ["27-01-06T06:00", "27-01-06T07:00", "27-01-06T06:50", "27-01-06T07:00", "31-01-01T00:00"]) {
    at(`20${time}`);
    counts.push((await home.look()).length);
  }
  for (const time of ["2027-01-06T12:00", "2027-01-07T07:00"]) {
    at(time);
    counts.push((await home.look()).length);
  }
  expect(counts).toEqual([0, 1, 0, 0, 1, 0, 1]);
});

test("the same failure is told once a day, even of a silent schedule, and history is bounded", async () => {
  using scratch = createScratch();
  const home = testHome(scratch);
  await addSchedule(home, {
    id: "bad",
    cron: "* * * * *",
    skill: "todo-done",
    args: { item: "rent" },
    channel: "none",
  });
  await addSchedule(home, { id: "quiet", cron: "* * * * *", skill: "todo-list", channel: "none" });
  using state = new State(home.haruHome);
  state.atomically(() => {
    for (let key = 0; key < 120; key++)
      state.run("INSERT INTO runs (key, job, started, status) VALUES (?, 'bad', 0, 'ok')", key);
  });
  const told = [];
  for (const time of ["06T06:01", "06T06:02", "07T06:00"]) {
    at(`2027-01-${time}`);
    told.push(await home.look());
  }
  const failure = 'The schedule bad failed.\nNothing matches "rent". Nothing was changed.';
  expect(told).toEqual([[failure], [], [failure]]);
  expect(home.runs("bad")).toHaveLength(100);
  expect(home.runs("quiet").map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
});

test("a run is stopped at its time limit", async () => {
  using scratch = createScratch(skill("slow", {}, "await new Promise((done) => setTimeout(done, 60_000));"));
  const home = testHome(scratch, { LANG: "ko_KR.UTF-8" });
  await addSchedule(home, { id: "slow", cron: "0 7 * * *", skill: "slow", timeout: "300ms" });
  at("2027-01-06T07:00");
  expect(await home.look()).toEqual(["slow 예약이 실패했습니다.\n제한 시간(300ms)을 넘겨 중단했습니다."]);
});

test("a workflow that was cut off repeats no side effect that day, and starts afresh on the next", async () => {
  const steps = [{ skill: "send", args: { to: "a" } }, { skill: "send", args: { to: "crash" } }, "todo-list"];
  using scratch = createScratch({ ...sendSkill(), "~/.haru/workflows/day.yaml": JSON.stringify({ steps }) });
  const home = testHome(scratch);
  await addSchedule(home, { id: "day", cron: "0 7,8 * * *", workflow: "day" });
  at("2027-01-06T07:00");
  expect(await home.look()).toEqual([expect.stringContaining("may or may not have happened")]);
  at("2027-01-06T08:00");
  expect(await home.look()).toEqual([NONE]);
  expect(outbox(scratch)).toEqual(["a", "crash"]);
  at("2027-01-07T07:00");
  await home.look();
  expect(outbox(scratch)).toEqual(["a", "crash", "a", "crash"]);
  expect(home.runs("day").map(({ status }) => status)).toEqual(["unknown", "partial", "unknown"]);
});

test("few of a kind run at once, the longest overdue first, and none that was removed while it waited", async () => {
  const prompts = [9, 8, 7, 10, 11, 12].map((hour) => ({ id: `p${hour}`, cron: `0 ${hour} * * *`, prompt: "Hi." }));
  const list = { id: "list", cron: "0 13 * * *", skill: "todo-list" };
  using scratch = createScratch(fileOf(...prompts, list, { id: "memory-promotion", enabled: false }));
  const home = testHome(scratch);
  using state = new State(home.haruHome);
  const place = await placeOf(home, state);
  const started = [];
  const ends = new Map();
  const scheduler = new Scheduler(new AbortController().signal, (_, { id }) => {
    started.push(id);
    return new Promise((resolve) => ends.set(id, resolve));
  });
  await scheduler.look(place);
  at("2027-01-13T06:00");
  await scheduler.look(place);
  await scheduler.look(place);
  expect(started).toEqual(["p7", "p8", "p9", "list"]);
  ends.get("p8")();
  await expect.poll(() => started.slice(4)).toEqual(["p10"]);

  scratch.write(fileOf(list));
  for (const end of ends.values()) end();
  await scheduler.settled();
  expect(started).toHaveLength(5);
});
