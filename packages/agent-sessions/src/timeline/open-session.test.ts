import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, NO_USAGE, textOf } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { storeFolder } from "../checkpoints/location.ts";
import { deleteSession, findSession, listSessions } from "./catalogue.ts";
import { openSession } from "./open-session.ts";
import { entriesOf } from "./views.ts";

const END = { type: "turn_end", end: { reason: "completed" } };
const prompt = (text) => ({
  type: "prompt",
  message: { role: "user", source: "user", content: [{ type: "text", text }] },
});
const promptsOf = ({ timeline }) => entriesOf(timeline.entries, "prompt").map(({ message }) => textOf(message));

function setUp() {
  const scratch = createScratch();
  const haruHome = scratch.path("~/.haru");
  const warnings = [];
  const place = { cwd: scratch.project, haruHome };
  const open = (choice = {}) => openSession({ ...place, warn: (text) => warnings.push(text), ...choice });
  let clock = 1_000_000_000;
  const saved = async (text, choice) => {
    const session = await open(choice);
    session.timeline.append(prompt(text));
    session.timeline.append(END);
    session.close();
    utimesSync(session.path, ++clock, clock);
    return { ...session, id: session.timeline.sessionId };
  };
  const reopened = async (choice) => {
    const session = await open(choice);
    session.close();
    return session;
  };
  return { ...scratch, haruHome, place, warnings, open, saved, reopened };
}

describe("choosing a session", () => {
  test("--continue takes this project's newest session that has a prompt, however old", async () => {
    using s = setUp();
    await s.saved("older");
    await s.saved("newer");
    await s.saved("elsewhere", { cwd: s.path("other") });
    const silent = await s.open();
    silent.timeline.append({ type: "note", topic: "retry", text: "nobody spoke" });
    silent.close();

    const session = await s.reopened({ continue: true });
    expect([session.source, promptsOf(session)]).toEqual(["resume", ["newer"]]);
    expect(await listSessions({ haruHome: s.haruHome })).toHaveLength(4);
    expect(s.warnings).toEqual([]);
  });

  test("an id is found after the folder was renamed, and the user is told of the move", async () => {
    using s = setUp();
    const { id } = await s.saved("hello", { cwd: "/w/서버" });
    const session = await s.reopened({ resume: id.toUpperCase(), cwd: "/w/문서" });

    expect(promptsOf(session)).toEqual(["hello"]);
    expect(s.warnings).toEqual([expect.stringContaining("/w/서버")]);
  });

  test("a name is looked for here first, in any case or Unicode form, and can be changed", async () => {
    using s = setUp();
    await s.saved("here", { name: "배포 Fix" });
    await s.saved("there", { name: "배포 Fix", cwd: "/other" });
    expect(promptsOf(await s.reopened({ resume: "배포 fix".normalize("NFD"), name: "done" }))).toEqual(["here"]);
    expect(promptsOf(await s.reopened({ resume: "done" }))).toEqual(["here"]);
    expect(promptsOf(await s.reopened({ resume: "배포 Fix" }))).toEqual(["there"]);
  });

  test("a name that two sessions share is not guessed at", async () => {
    using s = setUp();
    const [a, b] = [await s.saved("a", { name: "x" }), await s.saved("b", { name: "x" })];
    await expect(s.open({ resume: "x" })).rejects.toThrow(`${b.id}, ${a.id}`);
  });

  test.each([
    [{ continue: true }, "no session to continue"],
    [{ resume: "../../etc/passwd" }, "No session has"],
    [{ resume: "" }, "No session has"],
    [{ resume: randomUUID() }, "No session has"],
    [{ continue: true, resume: "x" }, "not both"],
    [{ fork: true }, "needs --continue or --resume"],
    [{ sessionId: "../x" }, "must be a UUID"],
    [{ sessionId: randomUUID(), continue: true }, "--fork-session"],
    [{ name: " " }, "one line"],
    [{ name: "a\nb" }, "one line"],
  ])("a bad choice is refused (%#)", async (choice, message) => {
    using s = setUp();
    const error = await s.open(choice).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toContain(message);
    expect(readdirSync(s.home)).toEqual([]);
  });

  test("a chosen id is refused while it is open or saved in any project, and free if it was never used", async () => {
    using s = setUp();
    const sessionId = randomUUID();
    const unused = await s.open({ sessionId, name: "unused" });
    await expect(s.open({ sessionId })).rejects.toThrow("is taken");
    unused.close();
    expect(await listSessions(s.place)).toEqual([]);

    expect((await s.saved("hi", { sessionId })).id).toBe(sessionId);
    await expect(s.open({ sessionId, cwd: "/other" })).rejects.toThrow("is taken");
    expect(promptsOf(await s.reopened({ resume: sessionId }))).toEqual(["hi"]);
  });
});

describe("one writer", () => {
  test("a second opener is refused, may fork, and does not hold the original", async () => {
    using s = setUp();
    const first = await s.open({ name: "original" });
    first.timeline.append(prompt("one"));
    first.timeline.append(END);
    const before = s.read(first.path);
    await expect(s.open({ continue: true })).rejects.toThrow("--fork-session");

    const fork = await s.open({ continue: true, fork: true });
    fork.timeline.append(prompt("two"));
    first.close();
    expect(promptsOf(await s.reopened({ resume: "original" }))).toEqual(["one"]);
    expect(s.read(first.path)).toBe(before);
    fork.close();

    const { sessionId } = fork.timeline;
    const copy = await s.reopened({ resume: sessionId });
    expect([fork.source, promptsOf(copy)]).toEqual(["fork", ["one", "two"]]);
    expect(copy.timeline.all[0]).toMatchObject({ sessionId, forkedFrom: first.timeline.sessionId });
  });

  test("another process's lock holds while it lives, and ends when it is killed", async () => {
    using s = setUp();
    const { id } = await s.saved("hi");
    const script = `import { openSession } from ${JSON.stringify(join(import.meta.dirname, "open-session.ts"))};
      globalThis.session = await openSession({ ...${JSON.stringify(s.place)}, continue: true, warn() {} });
      Bun.gc(true); console.log("open"); process.stdin.resume();`;
    const owner = spawn(process.execPath, ["-e", script], { env: s.env, cwd: s.project });
    try {
      await once(owner.stdout, "data");
      await expect(s.open({ resume: id })).rejects.toThrow("is open in another haru");
    } finally {
      owner.kill("SIGKILL");
    }
    await once(owner, "exit");
    expect(promptsOf(await s.reopened({ resume: id }))).toEqual(["hi"]);
  });

  test("nothing is written once the lock has been given up", async () => {
    using s = setUp();
    const { timeline, path } = await s.saved("hi");
    const before = s.read(path);
    timeline.append(END);
    expect([s.read(path), s.warnings]).toEqual([before, [expect.stringContaining("closed")]]);
  });
});

test("calls that a dead process left open are answered once, and its turn is ended", async () => {
  using s = setUp();
  const dying = await s.open();
  const content = ["a", "b", "c"].map((id) => ({ type: "tool_call", id, name: "Bash", input: {} }));
  dying.timeline.append(prompt("go"));
  dying.timeline.append({
    type: "reply",
    durationMs: 1,
    message: { role: "assistant", model: "t/m", content, stop: "tool_calls", usage: NO_USAGE },
  });
  dying.timeline.append({
    type: "result",
    message: { role: "tool", callId: "b", name: "Bash", content: [{ type: "text", text: "done" }], isError: false },
  });
  dying.close();

  await s.reopened({ continue: true });
  const { entries } = (await s.reopened({ continue: true })).timeline;
  const unknown = expect.stringContaining("outcome is unknown");
  expect(entriesOf(entries, "result").map(({ message }) => [message.callId, textOf(message)])).toEqual([
    ["b", "done"],
    ["a", unknown],
    ["c", unknown],
  ]);
  expect(entriesOf(entries, "turn_end").map(({ end }) => end.reason)).toEqual(["crashed"]);
});

test("without persistence nothing is written under the home, and output goes at close", async () => {
  using s = setUp();
  const session = await s.open({ persist: false, name: "x", sessionId: randomUUID(), tempDir: s.env.TMPDIR });
  session.timeline.append(prompt("secret"));
  writeFileSync(join(session.outputDir, "long.txt"), "secret");
  expect([session.path, statSync(session.outputDir).mode & 0o777]).toEqual([undefined, 0o700]);
  session.close();
  expect([readdirSync(s.home), readdirSync(s.env.TMPDIR)]).toEqual([[], []]);

  const { path } = await s.saved("kept");
  const before = s.read(path);
  const unsaved = await s.open({ continue: true, persist: false, tempDir: s.env.TMPDIR });
  unsaved.timeline.append(prompt("more"));
  unsaved.close();
  expect([promptsOf(unsaved), s.read(path)]).toEqual([["kept", "more"], before]);
});

test("everything saved is private", async () => {
  using s = setUp();
  await s.saved("hi", { name: "n" });
  const modes = readdirSync(s.haruHome, { recursive: true }).map(
    (name) => statSync(join(s.haruHome, name)).mode & 0o77,
  );
  expect(modes).toEqual([0, 0, 0, 0, 0, 0]);
});

describe("listing", () => {
  test("reads only the start of a file, even past long instructions and into a long prompt", async () => {
    using s = setUp();
    const session = await s.open({ name: "big" });
    session.timeline.append({
      type: "prefix",
      model: "",
      system: '"type":"prompt","message":'.repeat(9000),
      tools: [],
    });
    session.timeline.append(prompt(`"고쳐"\n${"𠮷".repeat(900_000)}`));
    session.close();
    // A sparse file, too large for any whole read.
    truncateSync(session.path, 2 ** 36);
    s.write({ "~/.haru/sessions/.DS_Store": "", [join(session.path, "../notes.jsonl")]: "{}" });

    expect(await listSessions({ haruHome: s.haruHome })).toEqual([
      {
        id: session.timeline.sessionId,
        name: "big",
        cwd: s.project,
        path: session.path,
        firstPrompt: `"고쳐"\n${"𠮷".repeat(97)}`,
        modified: expect.any(Date),
      },
    ]);
    const { id } = await s.saved("small");
    utimesSync(session.path, 1, 1);
    expect((await s.reopened({ continue: true })).timeline.sessionId).toBe(id);
  });

  test("deleting takes the output too, refuses an open session, and spares the others", async () => {
    using s = setUp();
    const kept = await s.saved("kept");
    const { outputDir } = await s.saved("doomed", { name: "doomed" });
    mkdirSync(outputDir);
    writeFileSync(join(outputDir, "long.txt"), "x");
    const copies = storeFolder(s.haruHome, s.project);
    mkdirSync(copies, { recursive: true });
    const listing = findSession("doomed", s.place);

    const open = await s.open({ resume: "doomed" });
    await expect(deleteSession(listing, s.haruHome)).rejects.toThrow("is open");
    expect(existsSync(outputDir)).toBe(true);
    open.close();
    await deleteSession(listing, s.haruHome);
    expect(readdirSync(join(outputDir, ".."))).toEqual([`${kept.id}.jsonl`]);
    expect(existsSync(copies)).toBe(true);
    await deleteSession(findSession(kept.id.slice(0, 8), s.place), s.haruHome);
    expect(existsSync(copies)).toBe(false);
  });
});
