import { readFileSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { builtInProgram } from "../programs/listing.ts";
import { runProgram } from "../programs/run.ts";
import { BUILT_INS } from "./index.ts";

const TODOS = "~/.haru/memory/notes/todos.md";
const MEMOS = "~/.haru/memory/notes/memos.md";

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T10:00+09:00") }));
afterEach(() => void vi.useRealTimers());

function setUp(files = {}, { locale = "en", TZ = "Asia/Seoul" } = {}) {
  const scratch = createScratch(files);
  const haruHome = scratch.path("~/.haru");
  const run = (id, args = {}) => {
    const program = builtInProgram(
      BUILT_INS.find(({ manifest }) => manifest.id === id),
      haruHome,
      locale,
    );
    return runProgram(program, args, { haruHome, env: { TZ }, locale, progress() {} }, new AbortController().signal);
  };
  const say = async (id, args) => (await run(id, args)).summary;
  return { run, say, read: (name) => readFileSync(scratch.path(name), "utf8") };
}

test.each(BUILT_INS.map((each) => [each.manifest.id, each]))(
  "the examples of %s hold in both languages",
  async (id, source) => {
    for (const locale of ["en", "ko"]) {
      for (const { args, expect: wanted } of builtInProgram(source, "", locale).manifest.examples) {
        const { status, summary } = await setUp({}, { locale }).run(id, args);
        expect([status, wanted.summaryIncludes.filter((part) => !summary.includes(part))]).toEqual([wanted.status, []]);
      }
    }
  },
);

test("to-dos are listed with the overdue and today's first, and a number is never used again", async () => {
  const { say, read } = setUp();
  await say("todo", { text: "read a book" });
  expect(await say("todo", { text: "치과", due: "내일 오후 3시" })).toBe(
    "Added #2 치과 · due 2027-01-07 15:00 (Thu) · no reminder while haru serve is off",
  );
  await say("todo", { text: "call mom today" });
  expect(await say("todo", { text: "rent", due: "2027-01-01" })).toContain("(already past)");
  await say("todo", { text: "a mistake" });
  await say("todo-remove", { item: "5번" });
  expect(await say("todo", { text: "milk" })).toBe("Added #6 milk · no due date");
  await say("todo-done", { item: "BOOK" });
  await say("todo-due", { item: 2, due: "Friday 9am" });
  expect((await say("todo-list")).split("\n")).toEqual([
    "Overdue",
    "  #4 rent · due 2027-01-01 (Fri)",
    "Today",
    "  #3 call mom · due 2027-01-06 (Wed)",
    "Later",
    "  #2 치과 · due 2027-01-08 09:00 (Fri)",
    "No due date",
    "  #6 milk",
  ]);
  expect(await say("todo-list", { show: "오늘" })).toMatch(/#3 call mom.*\nOpen with no due date: 1$/);
  expect(read(TODOS)).toContain("- [x] #1 read a book\n- [ ] #2 치과 @due(2027-01-08 09:00 Asia/Seoul)\n");
});

test.each([
  ["todo-done", { item: "call" }, "#1 call parents\n#2 call the bank"],
  ["todo-remove", { item: "rent" }, "Nothing matches"],
  ["todo-due", { item: "1", due: "2월 30일" }, "no such date"],
  ["todo", { text: "gym", due: "whenever" }, "Cannot read"],
  ["todo", { text: "tomorrow" }, "no text"],
  ["todo", { text: "done 2" }, "/todo-done 2"],
  ["todo", { text: "x".repeat(1001) }, "longer than 1000"],
])("%s with %j changes nothing", async (id, args, cause) => {
  const before = "- [ ] #1 call parents\n- [ ] #2 call the bank\n";
  const { run, read } = setUp({ [TODOS]: before });
  expect(await run(id, args)).toMatchObject({ status: "error", summary: expect.stringContaining(cause) });
  expect(read(TODOS)).toBe(before);
});

test("what was written by hand is read, and kept", async () => {
  const lines = [
    "\ufeff# Mine",
    "",
    "Some prose.",
    "",
    "* [ ] #4 taxes @due(2027/4/15 3pm)",
    "  a note",
    "  - [ ] find receipts",
    "* [ ] #4 copied @due(tomorrow)",
    "```",
    "- [ ] not one",
    "```",
    "",
  ];
  const { run, say, read } = setUp({ [TODOS]: lines.join("\r\n") });
  const { data, summary } = await run("todo-list");
  expect(data.items.map(({ number, due }) => [number, due])).toEqual([
    [4, "2027-04-15T15:00:00+09:00"],
    [null, null],
    [null, null],
  ]);
  expect(summary).toContain("cannot read @due(tomorrow)");
  expect(await say("todo-done", { item: "receipts" })).toContain("#5 find receipts");
  lines.splice(6, 2, "  - [x] #5 find receipts", "* [ ] #6 copied @due(tomorrow)");
  lines.splice(4, 0, "<!-- haru list v1, next number 7 -->", "");
  expect(read(TODOS)).toBe(lines.join("\r\n"));
});

test("a time in the hour that autumn repeats is read back as it was meant", async () => {
  vi.setSystemTime(Date.parse("2027-11-07T01:30-04:00"));
  const { run } = setUp({}, { TZ: "America/New_York" });
  await run("todo", { text: "check the oven in an hour" });
  expect((await run("todo-list")).data.items[0].due).toBe("2027-11-07T01:30:00-05:00");
});

test("a memo comes back word for word, and is found and removed by its words", async () => {
  const { run, say, read } = setUp({}, { locale: "ko" });
  const texts = [
    "#9 와이파이 비밀번호 @added(x)",
    "recipe\n\n- eggs\n    ```\n<!-- haru list v9, next number 1 -->",
    "[x] done?",
  ];
  for (const text of texts) await run("memo", { text });
  expect((await run("memo-list")).data.items.map(({ text }) => text)).toEqual(texts.toReversed());
  expect((await run("memo-list", { query: "와이 파이".normalize("NFD") })).data.count).toBe(1);
  expect(await say("memo-remove", { item: "eggs" })).toMatch(/^삭제함: #2 recipe/);
  expect(read(MEMOS)).not.toContain("eggs");
});

test("runs at the same time lose nothing", async () => {
  const { run } = setUp();
  await Promise.all([1, 2, 3, 4, 5].map((each) => run("todo", { text: `job ${each}` })));
  expect((await run("todo-list")).data.items.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
});

test.each(["```\nnever closed", "---\ntags:\n- a\n---", "- [ ] \nprose"])(
  "a to-do added after %j is listed",
  async (before) => {
    const { say } = setUp({ [TODOS]: before });
    await say("todo", { text: "milk" });
    expect(await say("todo-list")).toBe("No due date\n  #1 milk");
  },
);

test("a list saved under a name in another case is still the list", async () => {
  const file = "~/.haru/memory/notes/Todos.md";
  const { say, read } = setUp({ [file]: "- [ ] #1 milk\n" });
  await say("todo", { text: "eggs" });
  expect(await say("todo-list")).toBe("No due date\n  #1 milk\n  #2 eggs");
  expect(read(file)).toContain("#2 eggs");
});
