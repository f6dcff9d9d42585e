import { existsSync, readdirSync, utimesSync } from "node:fs";
import { scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { startSession } from "./test-session.ts";

test("/clear starts afresh, and /resume's picker leads back", async () => {
  const { say, session, server, questions } = await startSession({ answers: ["the first"] });
  expect(await say("/resume")).toContain("no other session");
  await say("the first topic");
  const first = session.id;
  expect((await session.send("/clear")).command.rewound).toBe(true);
  await say("the second topic");
  expect(server.requests[1].text).not.toContain("first topic");

  await say("/continue");
  expect([session.id, questions[0].options.length]).toEqual([first, 1]);
  await say("go on");
  expect(server.requests[2].text).toContain("first topic");
  expect(server.requests[2].text).not.toContain("second topic");
  expect(server.violations).toEqual([]);
});

test("a session that is locked, missing or this one leaves the conversation working", async () => {
  const { say, session, server, another } = await startSession();
  const other = await another({ name: "busy" });
  await other.send("elsewhere");
  await say("here");
  const { id } = session;
  expect(await say("/resume busy")).toMatch(/^Error: .*open in another haru/);
  expect(await say("/resume nothing")).toMatch(/^Error: No session/);
  expect(await say(`/resume ${id}`)).toBe("That is this session.");
  expect(await say("/resume")).toContain(other.id);
  expect([await say("still"), session.id]).toEqual(["ok", id]);
  expect(server.requests.at(-1).text).toContain('"here');

  await other.close();
  expect(await say(`/resume ${other.id.slice(0, 8)}`)).toBe("Resumed busy.");
  expect((await another({ resume: id })).entries.length).toBeGreaterThan(3);
});

test("/fork goes on in a copy under a name of its own", async () => {
  const { say, session, server } = await startSession();
  expect(await say("/fork")).toContain("nothing to fork");
  await say("shared");
  expect(await say("/rename 로그인")).toContain("로그인");
  expect(await say("/branch 로그인")).toMatch(/^Error: Another session/);
  await say("/fork");
  expect(session.name).toBe("로그인 2");
  expect(await say("/rename 로그인")).toMatch(/^Error: Another session/);
  expect(await say("/rename a\nb")).toMatch(/^Error: .*one line/);
  await say("only in the copy");
  expect(server.requests.at(-1).text).toContain("shared");
  await say("/resume 로그인");
  await say("again");
  expect(server.requests.at(-1).text).not.toContain("only in the copy");
  expect(server.violations).toEqual([]);
});

test("a fork's name fits even if the original's is as long as can be", async () => {
  const { say, session } = await startSession({ name: "🌙".repeat(100) });
  await say("shared");
  expect(await say("/fork")).toContain("This is now a copy");
  expect(session.name).toBe(`${"🌙".repeat(94)}… 2`);
});

test("a session that is not saved stays so", async () => {
  const { say, scratch } = await startSession({ persist: false });
  await say("one");
  expect(await say("/fork")).toMatch(/^Error: .*not saved/);
  await say("/clear");
  expect(await say("two")).toBe("ok");
  expect(existsSync(scratch.path("~/.haru/sessions"))).toBe(false);
});

test.each(["/clear", "/fork", "/resume old"])("the spending cap does not restart with %s", async (command) => {
  const model = scriptedModel(Array(5).fill({ text: "ok" }));
  const { say, session, another } = await startSession({ model, maxBudgetUsd: 0.5 });
  const old = await another({ name: "old" });
  await old.send("long ago");
  await old.close();
  const notices = [];
  session.subscribe((event) => event.type === "notice" && notices.push(event.text));
  await say("one");
  expect(await say(command)).not.toContain("Error");
  expect(await say("two")).toBe("ok");
  expect((await session.send("three")).end.reason).toBe("max_budget");
  expect([model.requests.length, notices]).toEqual([2, []]);
});

test("a message that waits goes on to the next conversation", async () => {
  const { say, session } = await startSession();
  session.queue("later");
  await say("/clear");
  expect(session.queued).toEqual([[{ type: "text", text: "later" }]]);
});

test("/export writes Markdown, and never over a file unasked", async () => {
  const files = { "notes.md": "mine" };
  const { say, scratch } = await startSession({ files, script: [{ text: "an \x1b[2Janswer" }] });
  expect(await say("/export")).toContain("nothing to export");
  await say("a question");
  expect(await say("/export notes.md")).toBe("Error: notes.md exists. Choose another name.");
  expect(await say("/export no/where.md")).toMatch(/^Error: Cannot export: there is no folder \S+\/no\.$/);
  expect(await say('/export "~/my talk.md"')).toBe("Exported to ~/my talk.md.");
  expect(scratch.read("~/my talk.md")).toMatch(/## You\n\na question\n\n## haru\n\nan answer\n$/);
  await say("/export");
  expect(readdirSync(scratch.project).sort()).toEqual([expect.stringMatching(/^haru-.*\.md$/), "notes.md"]);

  const asked = await startSession({ files, answers: ["notes.md", "No", "Yes"] });
  await asked.say("hello");
  await asked.say("/export");
  expect(asked.scratch.read("notes.md")).toBe("mine");
  await asked.say("/export notes.md");
  expect(asked.scratch.read("notes.md")).toContain("hello");
});

test("after years away every conversation is there, whatever Claude Code is told to clean up", async () => {
  const settings = '{"cleanupPeriodDays": 1}';
  const files = { "~/.claude/settings.json": settings, "~/.claude/projects/p/theirs.jsonl": "{}" };
  const script = (_, index) =>
    index % 2 ? { text: "ok" } : { calls: [{ name: "Bash", input: { command: "touch a" } }] };
  const { scratch, session, say, another } = await startSession({ files, script, permissionMode: "acceptEdits" });
  await say("long ago");
  await session.close();
  const before = scratch.read(session.path);
  for (const name of readdirSync(scratch.home, { recursive: true })) utimesSync(scratch.path(`~/${name}`), 1e9, 1e9);

  const today = await another({ permissionMode: "acceptEdits" });
  await today.send("today");
  await today.close();
  expect([scratch.read(session.path), scratch.read("~/.claude/projects/p/theirs.jsonl")]).toEqual([before, "{}"]);
  expect(JSON.stringify((await another({ resume: session.id })).entries)).toContain("long ago");
});
