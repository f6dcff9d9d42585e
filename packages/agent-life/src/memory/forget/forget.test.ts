import { readFileSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { History } from "../../programs/history.ts";
import { readRun } from "../../workflows/records.ts";
import { planRun } from "../../workflows/resume.ts";
import { keepAnswer, keptAnswer } from "../answers.ts";
import { filesWith, OK, openSession } from "../test-memory.ts";

const M = "~/.haru/memory";
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["Zanzibar", "ZANZIBAR"],
  ["김철수".normalize("NFD"), "김철수"],
])("no byte of %s is left in the home", async (name, typed) => {
  const items = [{ title: `Call ${name}`, done: false }, { title: "Buy milk" }];
  using scratch = createScratch({
    [`${M}/profile.md`]: utf16(`- Stays\r\n- Knows ${name}\r\n- Stays too\r\n`),
    [`${M}/profile.md.tmp-1234567890abcdef`]: `- Knows ${name}`,
    [`${M}/topics/${name}.md`]: `# ${name}\n\n- Likes tea\n`,
    [`${M}/notes/2026/a.md`]: `---\ntitle: ${name}\ntags: a\n---\nMet\n${name.normalize()} today.\n\nStays.\n<!-- ${name} -->\n`,
    [`${M}/skill-memory/todo.json`]: JSON.stringify({ __version: 1, items, last: name, count: 2 }),
    "~/.haru/project-memory/app-0123/MEMORY.md": `- Ask ${name.toLowerCase()}\n`,
  });
  const home = scratch.path("~/.haru");
  await keepAnswer(home, { key: "friend", question: "Who?", answer: `Only\n${name}`, source: "test" });
  const history = new History(`${home}/skills/calls/data`);
  await history.append({ time: "2027-01-01", meta: {}, content: `Called ${name} ${"at length ".repeat(900)}` });
  await history.append({ time: "2027-01-01", meta: { who: name }, content: "A call" });
  await history.append({ time: "2027-01-01", meta: {}, content: "Stays" });

  await using earlier = await openSession(scratch);
  await earlier.session.send(`I met ${name}`);
  await earlier.session.close();
  const questions = [];
  const choose = async (question) => questions.push(question) - 1;
  await using open = await openSession(scratch, OK, { choose });
  await open.session.send("Hello");
  const id = open.session.id;
  expect(filesWith(home, name)).toEqual(
    expect.arrayContaining([expect.stringMatching(/^index\//), expect.stringMatching(/db-wal$/)]),
  );

  const { command } = await open.session.send(`/forget ${typed}`);
  expect(questions[0].details.join("\n")).toContain(`memory/profile.md:2  Knows ${name}`);
  expect(questions[1].details.join("\n")).toMatch(new RegExp(`${id} · this session\n${earlier.session.id}`));
  expect(command).toMatchObject({ rewound: true, text: expect.stringContaining("Deleted 2 sessions.") });
  expect(filesWith(scratch.home, name)).toEqual([]);

  expect(readFileSync(scratch.path(`${M}/profile.md`))).toEqual(utf16("- Stays\r\n- Stays too\r\n"));
  expect(scratch.read(`${M}/topics/untitled-1.md`)).toContain("- Likes tea");
  expect(scratch.read(`${M}/notes/2026/a.md`)).toBe("---\ntags: a\n---\n\nStays.\n");
  expect(JSON.parse(scratch.read(`${M}/skill-memory/todo.json`))).toEqual({
    __version: 1,
    items: [items[1]],
    count: 2,
  });
  expect([await keptAnswer(home, "friend"), scratch.read(`${M}/answers.md`)]).toEqual([undefined, "# Answers\n\n"]);
  expect((await history.list({})).map(({ content }) => content)).toEqual(["Stays"]);
  await history.close();
});

test.each([
  ["refused", async () => 1],
  ["backed out of", async () => undefined],
  ["not possible", undefined],
])("nothing goes when confirmation is %s", async (_, choose) => {
  using scratch = createScratch({ [`${M}/profile.md`]: "- Likes 100% cocoa\n- Likes 100 things\n" });
  await using open = await openSession(scratch, OK, { choose });
  const shown = choose ? "" : "memory/profile.md:1 {2}Likes 100% cocoa\n\n";
  expect((await open.session.send("/forget 100%")).text).toMatch(new RegExp(`^${shown}Nothing was forgotten`));
  expect(scratch.read(`${M}/profile.md`)).toContain("cocoa");
});

test("it names the sessions that it keeps, and the files that it cannot reach", async () => {
  const claude = "~/.claude/projects/-app/memory/MEMORY.md";
  using scratch = createScratch({
    [claude]: "- Say “old  harbour”\n",
    [`${M}/notes/a.md`]: 'Say "old\nharbour" now\n',
  });
  await using open = await openSession(scratch);
  await open.session.send('Say "Old Harbour"');
  const { text } = await open.session.send('/forget "old harbour" --yes');
  expect(text).toMatch(/Forgot 2 items.*this session.*haru does not change them\n~\/.claude\/projects/s);
  expect(
    filesWith(scratch.home, "harbour")
      .map((path) => path.split("/")[1])
      .sort(),
  ).toEqual(["projects", "sessions"]);
});

test("a line that was deleted by hand leaves the index", async () => {
  using scratch = createScratch({ [`${M}/notes/a.md`]: "Zanzibar\n" });
  await using open = await openSession(scratch);
  expect((await open.session.send("/memory zanzibar")).text).toContain("notes/a.md:1");
  scratch.write({ [`${M}/notes/a.md`]: "" });
  expect((await open.session.send("/forget zanzibar")).text).toBe("Nothing in memory holds that.");
  expect(filesWith(scratch.home, "zanzibar")).toEqual([]);
});

test("a damaged file or an open session is named, and the rest still goes", async () => {
  using scratch = createScratch({
    [`${M}/profile.md`]: "- Zanzibar\n",
    [`${M}/.promotions.json`]: "{",
    "~/.haru/skills/a/data/history.db": "Not a database, though it is long enough to have a header.".repeat(9),
  });
  await using other = await openSession(scratch);
  await other.session.send("Hello");
  await using open = await openSession(scratch);
  const { text } = await open.session.send("/forget --yes --sessions zanzibar");
  expect(text).toMatch(/Forgot 1 item.*steps failed\n.*promotions.json.*history.db.*is open in another haru/s);
  expect(scratch.read(`${M}/profile.md`)).toBe("");
});

test("an unfinished workflow run loses the text, and does not repeat what it did", async () => {
  const result = { title: "Sent", summary: "To Zanzibar", data: {} };
  const steps = [{ id: "send", digest: "d", hasSideEffect: true, status: "ok", result }];
  const run = { version: 1, started: "2027-01-01", status: "failed", args: { to: "Zanzibar" }, steps };
  using scratch = createScratch({ "~/.haru/workflow-runs/trip.json": JSON.stringify(run) });
  await using open = await openSession(scratch, OK, { persist: false });
  await open.session.send("/forget zanzibar --yes");
  expect(filesWith(scratch.home, "Zanzibar")).toEqual([]);
  const last = await readRun(scratch.path("~/.haru"), "trip");
  expect(() => planRun({ steps: [] }, last, {}, (en) => en)).toThrow("already run send, and cannot be resumed");
});

test("a list made with dots loses only the item that holds it", async () => {
  using scratch = createScratch({ [`${M}/notes/a.md`]: "・牛乳を買う\n・猫の餌\n・電池\n" });
  await using open = await openSession(scratch, OK, { persist: false });
  await open.session.send("/forget 猫 --yes");
  expect(scratch.read(`${M}/notes/a.md`)).toBe("・牛乳を買う\n・電池\n");
});
