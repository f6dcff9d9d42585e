import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { changedFilesOf, deleteCheckpoints } from "./checkpoints.ts";
import { storeFolder } from "./location.ts";
import { TestSession, treeOf } from "./test-project.ts";

const storeOf = (scratch) => storeFolder(scratch.path("~/.haru"), scratch.project);
const copiesOf = (scratch) => {
  const folder = join(storeOf(scratch), "copies");
  return fs.readdirSync(folder).map((name) => fs.readFileSync(join(folder, name), "utf8"));
};

test("a rewrite that keeps the size and the modification time is seen", async () => {
  using scratch = createScratch({ a: "old" });
  const session = new TestSession(scratch);
  session.byHand("touch -t 202001010000 a");
  await sleep(40);
  session.prompt("edit");
  await session.bash("printf new > a; touch -t 202001010000 a");
  await session.undo();
  expect(scratch.read("a")).toBe("old");
});

test("overlapping calls record each change once, and a call that throws is recorded", async () => {
  using scratch = createScratch({ a: "0" });
  const session = new TestSession(scratch);
  session.prompt("delegate");
  const outer = session.call(async () => {
    scratch.write({ a: "1" });
    await session.call(() => scratch.write({ a: "2" }), [scratch.path("a")]);
    await Promise.all([session.bash("printf 3 > a"), session.bash("touch b")]);
    scratch.write({ a: "4" });
    throw new Error("gave up");
  });
  await expect(outer).rejects.toThrow("gave up");
  await session.undo();
  expect([fs.readdirSync(scratch.project), scratch.read("a")]).toEqual([["a"], "0"]);
});

test("what a command writes while another call starts or ends is recorded", async () => {
  using scratch = createScratch({ a: "0", b: "0", c: "0" });
  const session = new TestSession(scratch);
  session.prompt("delegate");
  // The command writes at the worst moment: just after each comparison.
  const unwritten = ["a", "b"];
  const append = session.timeline.append.bind(session.timeline);
  session.timeline.append = (body) => {
    if (body.type === "changes" && unwritten.length > 0) scratch.write({ [unwritten.pop()]: "1" });
    return append(body);
  };
  await session.call(() => session.call(() => scratch.write({ c: "1" }), [scratch.path("c")]));
  expect(["a", "b", "c"].map(scratch.read)).toEqual(["1", "1", "1"]);
  await session.undo();
  expect(["a", "b", "c"].map(scratch.read)).toEqual(["0", "0", "0"]);
});

test("what has no copy is named, and is never deleted under its new name", async () => {
  using scratch = createScratch({ ".gitignore": "\uFEFFdeps/\r\n", big: "x".repeat(99), "~/only": "one", a: "0" });
  scratch.write({ "deps/1": "1", "deps/2": "2", "deps/3": "3" });
  await sleep(40);
  const session = new TestSession(scratch, { fileBytes: 50, ignoredPaths: 2 });
  session.prompt("move");
  await session.bash("mv big huge; mv ~/only .; rm deps/1; printf 1 > a");
  expect(session.warnings).toEqual([expect.stringContaining("no copy of big (too large)")]);
  const { text } = await session.undo();
  expect(text).toContain("big: no copy was kept: too large");
  expect(text).toContain("only: no copy was kept: moved here");
  expect(text).toContain("Not covered, so any change there stays:\n  deps: ignored and large");
  expect(["huge", "only", "a"].map(scratch.read)).toEqual(["x".repeat(99), "one", "0"]);
});

test("an old link or file that is renamed goes back, unless it came out of a skipped folder", async () => {
  using scratch = createScratch({ "node_modules/1": "1", "node_modules/2": "2", file: "f" });
  const session = new TestSession(scratch, { ignoredPaths: 2 });
  session.byHand("ln -s 1 node_modules/link; ln -s file link");
  const before = treeOf(scratch.project);
  await sleep(40);
  session.prompt("rename");
  await session.bash("mv node_modules vendor; mv link link2; mv file file2");
  await session.undo();
  session.byHand("mv vendor node_modules");
  expect(treeOf(scratch.project)).toEqual(before);
});

test.each([
  ["time", { snapshotMs: 0 }, ".: past the time limit"],
  ["count", { snapshotPaths: 2 }, "d: past the size limit"],
  ["size", { snapshotBytes: 0 }, "d/1: no copy was kept: past the size limit"],
  ["store", { storeBytes: 0 }, "d/1: no copy was kept: the checkpoint store is full"],
])("past the %s limit, undo says what it missed and deletes nothing", async (_, limits, named) => {
  using scratch = createScratch({ "d/1": "1", "d/2": "2", "d/3": "3" });
  const session = new TestSession(scratch, limits);
  session.prompt("edit");
  await session.bash("printf changed > d/1; rm d/2 d/3");
  expect(copiesOf(scratch)).toEqual([]);
  expect((await session.restarted().undo()).text).toContain(named);
  expect(scratch.read("d/1")).toBe("changed");
});

test("in a home folder, other programs' data and haru's own are not copied", async () => {
  using scratch = createScratch({ "~/.ssh/id": "key", "~/.haru/credentials.json": "secret", "~/notes/a": "old" });
  const session = new TestSession({ ...scratch, project: scratch.home });
  session.prompt("edit");
  await session.bash("printf new > notes/a");
  expect((await session.undo()).text).toContain(".ssh: other programs' data");
  expect(copiesOf({ ...scratch, project: scratch.home }).sort()).toEqual(["new", "old"]);
});

test("a call that never finished is said to be unrecorded, and undo does not slip past it", async () => {
  using scratch = createScratch({ a: "0" });
  const session = new TestSession(scratch);
  session.prompt("one");
  await session.bash("printf 1 > a");
  session.prompt("two");
  let survivor: TestSession;
  await session.call(() => {
    survivor = session.restarted();
  });
  expect((await survivor.undo()).text).toContain("stopped in the middle of a call");
  expect(scratch.read("a")).toBe("1");
});

test.each([
  [{ command: "make watch", jobId: "b1" }, true],
  [{ command: "make watch > log 2>&1 &" }, true],
  [{ command: "make watch 2>&1 && curl 'a?b=1&c=2' &> log" }, false],
])("after %j, later prompts mention a background job: %s", async (details, isMentioned) => {
  using scratch = createScratch();
  const session = new TestSession(scratch);
  await session.bash("true");
  session.timeline.append({ type: "result", message: {}, details: { type: "command", exitCode: null, ...details } });
  session.prompt("later");
  await session.bash("touch mine");
  scratch.write({ built: "by the job" });
  expect((await session.undo()).text.includes("may have been running: make watch")).toBe(isMentioned);
  expect(fs.readdirSync(scratch.project)).toEqual(["built"]);
});

test("a broken store does not stop the call, and is said then and at undo", async () => {
  using scratch = createScratch({ "~/.haru/checkpoints": "not a folder" });
  const session = new TestSession(scratch);
  session.prompt("write");
  expect(await session.bash("touch a; printf ran")).toBe("ran");
  expect(session.warnings).toEqual([expect.stringContaining("A checkpoint failed")]);
  expect((await session.undo()).text).toContain("A checkpoint failed");
  expect(changedFilesOf(session.timeline.all)).toEqual([]);
});

test("the store is private, shared by sessions, and refilled after it is deleted", async () => {
  using scratch = createScratch({ a: "a", b: "b" });
  await sleep(40);
  const [one, two] = [new TestSession(scratch), new TestSession(scratch)];
  await Promise.all([one.bash("true"), two.bash("true")]);
  for (const entry of Object.values(treeOf(scratch.path("~/.haru")))) expect(entry).toMatch(/^(40700|100600) /);
  await deleteCheckpoints({ haruHome: scratch.path("~/.haru"), cwd: scratch.project });
  expect(fs.existsSync(storeOf(scratch))).toBe(false);

  one.prompt("one");
  two.prompt("two");
  await one.bash("rm a");
  await two.bash("rm b");
  await one.undo();
  expect(fs.readdirSync(scratch.project)).toEqual(["a"]);
});

test("a later start removes leftovers, old copies and forgotten projects, but not what is in use", async () => {
  using scratch = createScratch({ kept: "kept", gone: "gone" });
  const session = new TestSession(scratch);
  await session.bash("rm gone");
  await session.checkpoints.close();
  const store = storeOf(scratch);
  const [dead, live] = [`${spawnSync("true").pid}-x`, `${process.pid}-x`];
  session.byHand(`cd ${store}; mkdir ../other; touch incoming/{${dead},${live}}`);
  session.byHand(`cd ${store}; touch -t 202001010000 ../other pruned copies/*`);

  await session.restarted().call(() => {}, [scratch.path("new")]);
  expect(fs.readdirSync(join(store, "incoming"))).toEqual([live]);
  expect(copiesOf(scratch)).toEqual(["kept"]);
  expect(fs.existsSync(join(store, "../other"))).toBe(false);
});

test("a crowded store drops its oldest copies, so the latest change can always be undone", async () => {
  using scratch = createScratch({ a: "start" });
  const session = new TestSession(scratch, { storeBytes: 100 });
  for (let round = 10; round < 40; round++) {
    session.prompt("again");
    await session.call(() => scratch.write({ a: `${round}`.repeat(5) }));
    expect(copiesOf(scratch).join("").length).toBeLessThanOrEqual(100);
  }
  await session.undo();
  expect(scratch.read("a")).toBe("38".repeat(5));
});
