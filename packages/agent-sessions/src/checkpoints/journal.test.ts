import * as fs from "node:fs";
import { join } from "node:path";
import { createScratch } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { storeFolder } from "./location.ts";
import { TestSession, treeOf } from "./test-project.ts";

const FILES = { a: "0", "src/b": "1", "lib/b": "2" };
const journalOf = ({ home, project }) => join(storeFolder(join(home, ".haru"), project), "journals/session.jsonl");

/** Starts a call that does its work and never ends. */
const cut = (session, command, paths) =>
  new Promise((resolve) => {
    session.call(() => {
      resolve(session.byHand(command));
      return new Promise(() => {});
    }, paths);
  });

async function resumed(session) {
  const next = session.restarted();
  await next.checkpoints.recover();
  return next;
}

test("undo takes back what a command had changed when haru was killed, and only that prompt's", async () => {
  using scratch = createScratch(FILES);
  const session = new TestSession(scratch);
  session.prompt("one");
  await session.bash("printf 1 > a; mkdir new; rm lib/b");
  const before = treeOf(scratch.project);
  session.prompt("two");
  await cut(session, "rm -r src; chmod 700 a new; ln -s a link; echo x > lib/b");
  const after = treeOf(scratch.project);

  const next = await resumed(await resumed(session));
  next.prompt("three");
  await next.bash("touch later");
  await next.undo();
  expect(treeOf(scratch.project)).toEqual(after);
  expect((await next.undo()).text).not.toContain("stopped in the middle");
  expect(treeOf(scratch.project)).toEqual(before);
  await next.checkpoints.close();
  expect(fs.existsSync(journalOf(scratch))).toBe(false);
});

test("calls that overlapped are covered, a named file outside the project too", async () => {
  using scratch = createScratch({ ...FILES, "~/notes": "old" });
  const before = treeOf(scratch.project);
  const session = new TestSession(scratch);
  session.prompt("one");
  await cut(session, "echo 1 > a");
  await session.bash("echo 2 > a");
  await cut(session, "echo new > ~/notes; echo 3 > a", [scratch.path("~/notes")]);
  expect((await (await resumed(session)).undo()).text).not.toContain("stopped in the middle");
  expect([treeOf(scratch.project), scratch.read("~/notes")]).toEqual([before, "old"]);
});

test.each([
  ["an edit", "echo mine >> a"],
  ["an edit and a copy of the home", "echo mine >> a; mv ~/.haru ~/old; cp -R ~/old ~/.haru"],
  ["a new file", "echo mine > src/c"],
  ["a removal", "rm src/b"],
  ["a swap of folders, whose files keep their times", "mv src x; mv lib src; mv x lib"],
])("%s long after the kill is not taken for the command's", async (_name, byHand) => {
  using scratch = createScratch(FILES);
  const session = new TestSession(scratch);
  session.prompt("one");
  vi.useFakeTimers({ toFake: ["Date", "setInterval"], now: Date.now() - 60_000 });
  await cut(session, "true").finally(() => vi.useRealTimers());
  session.byHand(byHand);
  const mine = treeOf(scratch.project);
  expect((await (await resumed(session)).undo()).text).toContain("stopped in the middle of a call");
  expect(treeOf(scratch.project)).toEqual(mine);
});

test.each([
  ["the project", undefined],
  ["a named file", "~/w/p/a"],
])("older work that was moved into the place of a folder above %s is left alone", async (_name, named) => {
  using scratch = createScratch({ "~/w/p/a": "0", "~/v/p/a": "mine" });
  const session = new TestSession(named ? scratch : { ...scratch, project: scratch.path("~/w/p") });
  session.prompt("one");
  await cut(session, "echo 1 > ~/w/p/a", named && [scratch.path(named)]);
  session.byHand("mv ~/w ~/old; mv ~/v ~/w");
  expect((await (await resumed(session)).undo()).text).toContain("stopped in the middle of a call");
  expect(scratch.read("~/w/p/a")).toBe("mine");
});

test("what a long command changed late is covered too", async () => {
  using scratch = createScratch(FILES);
  const session = new TestSession(scratch);
  session.prompt("one");
  vi.useFakeTimers({ toFake: ["Date", "setInterval"], now: Date.now() - 60_000 });
  await cut(session, "echo late > a");
  vi.advanceTimersByTime(70_000);
  vi.useRealTimers();
  await (await resumed(session)).undo();
  expect(scratch.read("a")).toBe("0");
});

test.each([
  ["missing", (path) => fs.rmSync(path)],
  ["damaged", (path) => fs.writeFileSync(path, "{\n")],
  ["of an earlier call", (path) => fs.writeFileSync(path, `${fs.readFileSync(path, "utf8").split("\n")[0]}\n`)],
])("with a journal that is %s, the call is said to be unrecorded", async (_name, spoil) => {
  using scratch = createScratch(FILES);
  const session = new TestSession(scratch);
  await session.bash("printf 1 > a");
  session.prompt("one");
  await cut(session, "printf 2 > a");
  spoil(journalOf(scratch));
  expect((await (await resumed(session)).undo()).text).toContain("stopped in the middle of a call");
  expect(scratch.read("a")).toBe("2");
});
