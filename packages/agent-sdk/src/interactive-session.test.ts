import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { PERMISSION_MODES } from "@haru/agent-sessions";
import { createScratch, scriptedModel } from "@haru/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { InteractiveSession, requestMessages, sessionsFolder, textOf } from "./index.ts";

afterEach(() => vi.useRealTimers());

const open = (scratch, model, options = {}) =>
  InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model, ...options });
const call = (name, input) => ({ calls: [{ name, input }] });
const texts = (request) => request.messages.map(textOf);

test("each request begins with the one before, across tools, a mode switch and midnight", async () => {
  using scratch = createScratch({ "AGENTS.md": "ROOT RULE", "db/AGENTS.md": "DB RULE", "db/a.sql": "select 1;\n" });
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2030, 0, 1, 23, 59) });
  const model = scriptedModel([
    call("Read", { file_path: "db/a.sql" }),
    { text: "one" },
    { text: "two" },
    { text: "3" },
  ]);
  await using session = await open(scratch, model);
  await session.send("first");
  vi.setSystemTime(new Date(2030, 0, 2));
  session.setPermissionMode("plan");
  await session.send("second");
  session.setPermissionMode("default");
  await session.send("third");

  for (const [index, request] of model.requests.slice(1).entries()) {
    const before = model.requests[index];
    expect({ ...request, messages: request.messages.slice(0, before.messages.length) }).toEqual(before);
  }
  const parts = [
    "ROOT RULE",
    "Jan 01 2030",
    "subagent_type",
    "first",
    "",
    "select 1;",
    "DB RULE",
    "one",
    "Jan 02 2030",
  ];
  parts.push("Plan mode is on", "second", "two", "Plan mode is off", "third");
  expect(texts(model.requests.at(-1))).toEqual(parts.map((part) => expect.stringContaining(part)));
});

test("the stored timeline holds all that the model was sent", async () => {
  using scratch = createScratch({ "a.txt": "값\n" });
  const model = scriptedModel([call("Read", { file_path: "a.txt" }), { text: "done" }]);
  await using session = await open(scratch, model);
  await session.send("read it");

  const file = `${sessionsFolder(scratch.path("~/.haru"), scratch.project)}/${session.id}.jsonl`;
  const entries = scratch
    .read(file)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { system, tools, messages } = model.requests.at(-1);
  expect(entries.map((entry) => entry.type).join(" ")).toBe(
    "session prefix context context prompt reply decision result reply turn_end",
  );
  expect(entries[1]).toMatchObject({ system, tools });
  expect(requestMessages(entries).slice(0, -1)).toEqual(messages);
});

test("a command's progress is shown, and only its result is stored", async () => {
  using scratch = createScratch();
  const command = "for n in 1 2 3; do echo tick-$n; until [ -e ../seen-$n ]; do sleep 0.01; done; done";
  const model = scriptedModel([call("Bash", { command }), { text: "done" }]);
  await using session = await open(scratch, model, { permissionMode: "bypassPermissions" });
  let ticks = 0;
  session.subscribe((event) => event.type === "tool_output" && scratch.write({ [`../seen-${++ticks}`]: "" }));
  await session.send("go");
  const stored = scratch
    .read(session.path)
    .split("\n")
    .filter((line) => /tick-\d/.test(line));
  expect([ticks, stored.map((line) => JSON.parse(line).type)]).toEqual([3, ["result"]]);
});

test("the user is told when the session cannot be saved, and the turn goes on", async () => {
  using scratch = createScratch();
  await using session = await open(scratch, scriptedModel([{ text: "a" }]));
  mkdirSync(session.path, { recursive: true });
  const notices = [];
  session.subscribe((event) => event.type === "notice" && notices.push(event.text));
  expect((await session.send("go")).text).toBe("a");
  expect(notices).toEqual([expect.stringContaining("not being saved")]);
});

test.each(PERMISSION_MODES)(
  "in %s mode, a call that repeats is nudged after three and stopped after six",
  async (permissionMode) => {
    using scratch = createScratch();
    const model = scriptedModel(Array(9).fill(call("Glob", { pattern: "*.none" })));
    await using session = await open(scratch, model, { permissionMode });
    expect((await session.send("go")).end.reason).toBe("repeating");
    const nudged = model.requests.map((request) => texts(request).join().includes("same Glob call 3 times"));
    expect(nudged).toEqual([false, false, false, true, true, true, true]);
  },
);

test("a result counts its own turn, and totals count them all", async () => {
  using scratch = createScratch();
  const model = scriptedModel([{ text: "a" }, call("Bash", { command: "touch x" }), { text: "b" }]);
  await using session = await open(scratch, model);
  await session.send("one");
  expect(await session.send("two")).toMatchObject({
    text: "b",
    rounds: 2,
    usage: { input: 200, costUsd: 0.5 },
    denials: [{ name: "Bash" }],
  });
  expect(session.totals()).toMatchObject({ usage: { costUsd: 0.75 } });
  expect(existsSync(scratch.path("x"))).toBe(false);
});

test("a change saved while the approval is open survives", async () => {
  using scratch = createScratch({ "a.txt": "old\n" });
  const edit = call("Edit", { file_path: "a.txt", old_string: "old", new_string: "new" });
  const model = scriptedModel([call("Read", { file_path: "a.txt" }), edit, {}]);
  const asked = [];
  const approve = async (request) => {
    asked.push(request);
    scratch.write({ "a.txt": "old\nmine\n" });
    return { allow: true };
  };
  await using session = await open(scratch, model, { approve });
  await session.send("edit");
  expect(asked).toMatchObject([
    { subject: "a.txt", isPlainEdit: true, preview: { hunks: [{ lines: ["-old", "+new"] }] } },
  ]);
  expect(scratch.read("a.txt")).toBe("old\nmine\n");
  expect(model.requests.at(-1).messages.at(-1).isError).toBe(true);
});

test("commands get the user's environment without the model keys", async () => {
  using scratch = createScratch();
  const keys = {
    ANTHROPIC_API_KEY: "SECRET",
    ANTHROPIC_AUTH_TOKEN: "SECRET",
    OPENAI_API_KEY: "SECRET",
    GEMINI_API_KEY: "SECRET",
  };
  const model = scriptedModel([call("Bash", { command: "env" }), {}]);
  const env = { ...scratch.env, ...keys, MINE: "kept" };
  await using session = await open(scratch, model, { env, permissionMode: "bypassPermissions" });
  await session.send("env");
  expect(texts(model.requests[1]).at(-1)).toContain("MINE=kept");
  expect(texts(model.requests[1]).at(-1)).not.toContain("SECRET");
});

test("after an interrupted command, the next prompt is delivered with what happened", async () => {
  using scratch = createScratch();
  const model = scriptedModel([call("Bash", { command: "echo $((6*7)); sleep 500" }), { text: "ok" }]);
  await using session = await open(scratch, model, { permissionMode: "bypassPermissions" });
  session.subscribe((event) => event.type === "tool_output" && session.interrupt());
  expect((await session.send("run")).end).toEqual({ reason: "interrupted" });
  expect((await session.send("never mind")).text).toBe("ok");
  expect(texts(model.requests[1]).slice(-3)).toEqual([
    expect.stringContaining("42"),
    expect.stringContaining("interrupted"),
    "never mind",
  ]);
});

test("an empty prompt, a second turn at once and a closed session are refused", async () => {
  using scratch = createScratch();
  const session = await open(scratch, scriptedModel([{ text: "a" }]));
  await expect(session.send(" \n")).rejects.toThrow("empty");
  expect(readdirSync(scratch.home)).toEqual([]);
  const first = session.send("one");
  await expect(session.send("two")).rejects.toThrow("already running");
  await first;
  await session.close();
  await expect(session.send("three")).rejects.toThrow("closed");
});

test("the middle of long output can be read back without approval", async () => {
  using scratch = createScratch();
  const steps = [call("Bash", { command: "seq -f 'row %g' 9000" }), { text: "long" }];
  const model = scriptedModel(steps);
  const asked = [];
  const approve = async (request) => ({ allow: asked.push(request.call.name) > 0 });
  await using session = await open(scratch, model, { approve });
  await session.send("count");
  const shown = texts(model.requests[1]).at(-1);
  steps.push(call("Read", { file_path: shown.match(/\/\S+/)[0], offset: 4500, limit: 1 }), { text: "ok" });
  await session.send("and the middle?");

  expect(shown).not.toContain("row 4500");
  expect(texts(model.requests[3]).at(-1)).toContain("row 4500");
  expect(asked).toEqual(["Bash"]);
});

test("an edited AGENTS.md arrives as a new message, and an unchanged one is not repeated after a resume", async () => {
  using scratch = createScratch({ "AGENTS.md": "USE TABS" });
  const model = scriptedModel([{ text: "a" }, { text: "b" }, { text: "c" }]);
  const first = await open(scratch, model);
  await first.send("one");
  await first.close();
  await using second = await open(scratch, model, { continue: true });
  await second.send("two");
  scratch.write({ "AGENTS.md": "USE SPACES" });
  await second.send("three");

  const parts = ["USE TABS", "Today", "subagent_type", "one", "a", "two", "b", "USE SPACES", "three"];
  expect(texts(model.requests[2])).toEqual(parts.map((part) => expect.stringContaining(part)));
});

test("plan mode ends only when the user approves a plan", async () => {
  using scratch = createScratch();
  const [write, plan] = [call("Write", { file_path: "a", content: "a" }), call("ExitPlanMode", { plan: "Write a." })];
  const answers = [{ allow: false, comment: "shorter" }, { allow: true }, { allow: true }];
  const asked = [];
  const approve = async ({ call, preview }) => {
    asked.push([call.name, preview.type, session.permissionMode]);
    return answers.shift();
  };
  const options = { permissionMode: "plan", allowedTools: ["ExitPlanMode"], approve };
  await using session = await open(scratch, scriptedModel([write, plan, plan, write, { text: "done" }]), options);
  expect((await session.send("go")).denials.map(({ name }) => name)).toEqual(["Write", "ExitPlanMode"]);
  expect(asked).toEqual([
    ["ExitPlanMode", "plan", "plan"],
    ["ExitPlanMode", "plan", "plan"],
    ["Write", "diff", "default"],
  ]);
  expect(scratch.read("a")).toBe("a");
});

test("/clear starts a session of its own, and the old one can be resumed", async () => {
  using scratch = createScratch();
  const model = scriptedModel([{ text: "a" }, { text: "b" }]);
  await using session = await open(scratch, model);
  await session.send("OLD");
  const oldId = session.id;
  await session.send("/clear");
  await session.send("new");
  expect(session.id).not.toBe(oldId);
  expect(texts(model.requests[1]).join()).not.toContain("OLD");
  await using old = await open(scratch, model, { resume: oldId });
  expect(requestMessages(old.entries).map(textOf)).toContain("OLD");
});

test("commands never reach the model, but a prompt may begin with a path", async () => {
  using scratch = createScratch();
  const model = scriptedModel([{ text: "a" }, { text: "b" }]);
  await using session = await open(scratch, model);
  expect((await session.send("/HELP")).text).toContain("/undo");
  expect((await session.send("/udno")).end).toEqual({ reason: "stopped", message: expect.stringContaining("/udno") });
  await session.send("/usr/bin/make fails");
  await session.send("/tmp is full");
  expect(model.requests.map((request) => texts(request).at(-1))).toEqual(["/usr/bin/make fails", "/tmp is full"]);
});

test("a tool that is denied outright is not offered, and does not run if called", async () => {
  using scratch = createScratch();
  const model = scriptedModel([call("Bash", { command: "touch x" }), { text: "a" }]);
  await using session = await open(scratch, model, { disallowedTools: ["Bash"], permissionMode: "bypassPermissions" });
  await session.send("go");
  expect(model.requests[0].tools.map(({ name }) => name)).not.toContain("Bash");
  expect(existsSync(scratch.path("x"))).toBe(false);
});

test("passing $5 is announced in the turn whose last reply does it", async () => {
  using scratch = createScratch();
  const model = scriptedModel(Array(20).fill({ text: "a quarter" }));
  await using session = await open(scratch, model, { approve: async () => ({ allow: false }) });
  const notices = [];
  session.subscribe((event) => event.type === "notice" && notices.push([model.requests.length, event.text]));
  for (let turn = 0; turn < 20; turn++) await session.send("go");
  expect(notices).toEqual([[20, expect.stringContaining("passed $5")]]);
});

test("an instruction file cannot import what a rule denies", async () => {
  using scratch = createScratch({
    "AGENTS.md": "OWN RULE @vault.txt",
    "vault.txt": "MARKER",
    "../AGENTS.md": "OUTER RULE",
    "~/.haru/AGENTS.md": "USER RULE",
  });
  const model = scriptedModel([{ text: "a" }]);
  await using session = await open(scratch, model, { disallowedTools: ["Read(vault.txt)"] });
  await session.send("go");
  expect(texts(model.requests[0]).join()).toMatch(/USER RULE.*OUTER RULE.*OWN RULE/s);
  expect(texts(model.requests[0]).join()).not.toContain("MARKER");
});
