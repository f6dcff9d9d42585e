import { createScratch } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BUILT_INS } from "../builtin/index.ts";
import { builtInProgram } from "../programs/listing.ts";
import { runProgram } from "../programs/run.ts";
import { claimService } from "../serve/status.ts";
import { testHome } from "./test-home.ts";

const TODOS = "~/.haru/memory/notes/todos.md";

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T10:00+09:00") }));
afterEach(() => void vi.useRealTimers());

function setUp(scratch) {
  const home = testHome(scratch);
  const say = async (id, args) => {
    const source = BUILT_INS.find(({ manifest }) => manifest.id === id);
    const services = { ...home, locale: "en", progress() {} };
    const program = builtInProgram(source, home.haruHome, "en");
    return (await runProgram(program, args, services, new AbortController().signal)).summary;
  };
  const lookAt = (time) => {
    vi.setSystemTime(Date.parse(`2027-01-${time}+09:00`));
    return home.look();
  };
  return { home, say, lookAt };
}

test("a to-do rings once at its time, again when it is moved, and never when it is done", async () => {
  using scratch = createScratch();
  const { home, say, lookAt } = setUp(scratch);
  await say("todo", { text: "dentist", due: "3pm" });
  await say("todo", { text: "bank", due: "3pm" });
  await say("todo-done", { item: "bank" });
  expect(await lookAt("06T14:59")).toEqual([]);
  expect(await lookAt("06T15:00")).toEqual(["Reminder: #1 dentist · due 2027-01-06 15:00 (Wed)"]);
  scratch.write({ [TODOS]: scratch.read(TODOS).replace("dentist", "the dentist") });
  home.restart();
  expect(await lookAt("06T15:01")).toEqual([]);
  await say("todo-due", { item: "1", due: "tomorrow" });
  expect(await lookAt("07T08:59")).toEqual([]);
  expect(await lookAt("07T09:00")).toEqual(["Reminder: #1 the dentist · due 2027-01-07 (Thu)"]);
});

test("a receipt says whether it will ring, and one whose time had passed does not", async () => {
  using scratch = createScratch();
  const { home, say, lookAt } = setUp(scratch);
  expect(await say("todo", { text: "a", due: "3pm" })).toMatch(/no reminder while haru serve is off$/);
  using _ = await claimService(home.haruHome);
  expect(await say("todo", { text: "b", due: "3pm" })).toMatch(/reminder set$/);
  expect(await say("todo", { text: "c", due: "tomorrow" })).toMatch(/reminder at 09:00$/);
  expect(await say("todo", { text: "d", due: "today" })).toMatch(/no reminder$/);
  expect(await say("todo", { text: "e", due: "2027-01-06 08:00" })).toMatch(/\(already past\)$/);
  expect(await lookAt("06T10:01")).toEqual([]);
});

test("a backlog is one message, without what is over a week old, and numbering it rings nothing again", async () => {
  const lines = Array.from({ length: 13 }, (_, index) => `- [ ] job ${index} @due(2027-01-03 08:${10 + index})\n`);
  using scratch = createScratch({ [TODOS]: `- [ ] ancient @due(2026-11-01 08:00)\n${lines.join("")}` });
  const { say, lookAt } = setUp(scratch);
  const [message, ...more] = await lookAt("06T10:00");
  expect(more).toEqual([]);
  expect(message).toMatch(/^Reminders:\n- job 3 .*job 12 [^\n]*\n… and 3 more that are overdue$/s);
  await say("todo", { text: "milk" });
  expect(await lookAt("06T10:01")).toEqual([]);
});
