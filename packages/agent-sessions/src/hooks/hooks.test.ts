import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createFileTools, createShellTools, errorResult } from "@haru/agent-core";
import { createScratch, scriptedModel } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { CALL, on, PRE, printing, rigIn } from "./test-hooks.ts";

const START = { name: "SessionStart", source: "startup" };
const PROMPT = { name: "UserPromptSubmit", prompt: "hi" };
const STOP = { name: "Stop", lastMessage: "Done.", isRepeat: false };
const POST = { name: "PostToolUse", call: CALL, result: errorResult(CALL, "real"), durationMs: 1 };
const WAIT = { timeout: 10_000 };
const createRig = (hooks, files, more) => rigIn(createScratch(files), hooks, more);
const entriesOf = (rig, type) => rig.options.timeline.all.filter((entry) => entry.type === type);
const inputOf = (rig) => JSON.parse(rig.scratch.read("in.json"));
const isAlive = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

describe("input", () => {
  test("a guard gets Claude Code's fields, variables and an absolute path, in whole characters", async () => {
    const command = 'cat /dev/stdin > in.json; env > env.txt; echo "$CLAUDE_PROJECT_DIR" > /dev/stderr; exit 2';
    await using rig = createRig([on("PreToolUse", command)], {}, { effort: () => "low" });
    rig.options.env.OTEL_HEADERS = "private";
    rig.say("go");
    const call = { ...CALL, name: "Write", input: { file_path: "a/../.env", content: "\ud842" } };
    expect((await rig.run({ ...PRE, call })).permission).toEqual({ decision: "deny", reason: rig.scratch.project });
    expect(inputOf(rig)).toEqual({
      session_id: "s1",
      transcript_path: `${rig.options.outputDir}/transcript.jsonl`,
      cwd: rig.scratch.project,
      permission_mode: "default",
      effort: { level: "low" },
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      tool_input: { file_path: rig.scratch.path(".env"), content: "\ufffd" },
      tool_use_id: "c1",
    });
    const env = rig.scratch.read("env.txt").split("\n");
    expect(env).toEqual(expect.arrayContaining(["CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=s1", "CLAUDE_EFFORT=low"]));
    expect(env).not.toContain("OTEL_HEADERS=private");
    const outcome = `denied: ${rig.scratch.project}`;
    expect(entriesOf(rig, "hook")).toMatchObject([{ event: "PreToolUse", callId: "c1", outcome }]);
  });

  test.each([
    [{ name: "SubagentStart", agentId: "a", agentType: "Plan" }, "Plan", { agent_id: "a", agent_type: "Plan" }],
    [
      { ...STOP, name: "SubagentStop", agentId: "a", agentType: "Plan" },
      "Plan",
      { agent_id: "a", stop_hook_active: false, last_assistant_message: "Done." },
    ],
    [{ name: "Notification", kind: "idle_prompt", message: "m" }, "idle_prompt", { notification_type: "idle_prompt" }],
    [{ name: "PreCompact", trigger: "manual", focus: "f" }, "manual", { trigger: "manual", custom_instructions: "f" }],
    [
      { ...PRE, name: "PermissionRequest", suggestions: ["Bash(rm x)"] },
      "Bash",
      { permission_suggestions: [{ type: "addRules", rules: [{ toolName: "Bash", ruleContent: "rm x" }] }] },
    ],
  ])("$name is matched and described", async (event, matcher, expected) => {
    await using rig = createRig([on(event.name, "cat > in.json", matcher), on(event.name, "touch other", "Other")]);
    await rig.run(event);
    expect(inputOf(rig)).toMatchObject({ hook_event_name: event.name, ...expected });
    expect(readdirSync(rig.scratch.project)).toEqual(["in.json"]);
  });

  test("each file tool's real result arrives in Claude Code's shape", async () => {
    await using rig = createRig([on("PostToolUse", "cat > ../in.json")], { "a.txt": "one\ntwo\nthree\n" });
    const tools = createFileTools(rig.scratch.workspace);
    const responseTo = async (name, input) => {
      const output = await tools
        .find((tool) => tool.name === name)
        .run(input, { signal: new AbortController().signal });
      const result = { message: { content: output.content }, details: output.details };
      await rig.run({ ...POST, call: { ...CALL, name, input }, result });
      return JSON.parse(rig.scratch.read("../in.json")).tool_response;
    };
    const filePath = rig.scratch.path("a.txt");
    expect(await responseTo("Read", { file_path: "a.txt", offset: 2 })).toEqual({
      type: "text",
      file: { filePath, content: "two\nthree", numLines: 2, startLine: 2, totalLines: 3 },
    });
    expect(await responseTo("Edit", { file_path: "a.txt", old_string: "two", new_string: "2" })).toMatchObject({
      filePath,
      oldString: "two",
      structuredPatch: [{ lines: [" one", "-two", "+2", " three"] }],
    });
    expect(await responseTo("Glob", { pattern: "*.txt" })).toEqual({
      filenames: [filePath],
      numFiles: 1,
      truncated: false,
    });
    expect(await responseTo("Glob", { pattern: "*.none" })).toMatchObject({ filenames: [], numFiles: 0 });
    expect(await responseTo("Grep", { pattern: "one" })).toMatchObject({ filenames: [filePath] });
    expect(await responseTo("Grep", { pattern: "one", output_mode: "content" })).toMatchObject({
      content: "a.txt:1:one",
    });
    expect(await responseTo("Write", { file_path: "b", content: "x" })).toMatchObject({ type: "create", content: "x" });
  });

  test("the transcript is private, written only for a hook, and follows appends and rewinds", async () => {
    await using rig = createRig([on("Stop", "true")]);
    const { timeline, outputDir } = rig.options;
    const path = `${outputDir}/transcript.jsonl`;
    const records = () => readFileSync(path, "utf8").trimEnd().split("\n").map(JSON.parse);
    const first = rig.say("one");
    await rig.run(PRE);
    expect(existsSync(outputDir)).toBe(false);

    await rig.run(STOP);
    const usage = { input: 5, cacheRead: 0, cacheWrite: 0, output: 1 };
    timeline.append({ type: "reply", message: { model: "p/m", content: [CALL], stop: "tool_calls", usage } });
    timeline.append({ type: "result", ...POST.result });
    await rig.run(STOP);
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(records()).toMatchObject([
      { type: "user", uuid: first.id, parentUuid: null, sessionId: "s1", message: { role: "user", content: "one" } },
      {
        type: "assistant",
        parentUuid: first.id,
        message: { content: [{ type: "tool_use", id: "c1" }], usage: { input_tokens: 5 } },
      },
      { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "c1", content: "real" }] } },
    ]);

    timeline.branchFrom(first.id, { type: "name", name: "again" });
    rig.say("two");
    await rig.run(STOP);
    expect(records().map(({ message }) => message.content)).toEqual(["one", "two"]);
  });
});

describe("commands", () => {
  test("run side by side, once each, and only where `if` holds", async () => {
    const meet = (mine, theirs) => `echo x >> ${mine}; until [[ -e ${theirs} ]]; do sleep 0.01; done`;
    await using rig = createRig([
      on("PreToolUse", meet("a", "b"), "Bash"),
      on("PreToolUse", meet("a", "b"), "*"),
      on("PreToolUse", { command: meet("b", "a"), if: "Bash(rm *)" }),
      on("PreToolUse", { command: "touch c", if: "Bash(git *)" }),
      on("Stop", { command: "touch d", if: "Bash(rm *)" }),
    ]);
    expect([await rig.run(PRE), await rig.run(STOP)]).toEqual([{ context: [] }, { context: [] }]);
    expect([readdirSync(rig.scratch.project).sort(), rig.scratch.read("a")]).toEqual([["a", "b"], "x\n"]);
  });

  test("args pass no shell, and a hook need not read a large input", async () => {
    const args = ["%s|", "$HOME; *", ["$", "{CLAUDE_PROJECT_DIR}/x"].join("")];
    await using rig = createRig([on("UserPromptSubmit", { command: "printf", args })]);
    const { context } = await rig.run({ ...PROMPT, prompt: "x".repeat(2_000_000) });
    expect([context, rig.warnings]).toEqual([[`$HOME; *|${rig.scratch.project}/x|`], []]);
  });

  test.each([
    ["./plain.sh", "could not start"],
    ["./missing.sh", "could not start"],
    [{ command: "./missing", args: [] }, "could not start"],
    ["kill -SEGV $$", "signal 11"],
    ["kill -KILL 0", "signal"],
    ["yes", "more than 16 MiB"],
    [{ command: `${printing({ decision: "approve" })}; sleep 60`, timeout: 0.1 }, "timed out after 0.1 s"],
    [{ type: "agent", prompt: "Check." }, "no subagents"],
    [{ type: "prompt", prompt: "Check." }, "no model"],
  ])("the broken guard %j is shown, and asks despite another's approval", async (handler, problem) => {
    const hooks = [on("PreToolUse", handler), on("PreToolUse", printing({ decision: "approve" }))];
    await using rig = createRig(hooks, { "plain.sh": "exit 0" });
    const { permission } = await rig.run(PRE);
    expect(permission).toEqual({ decision: "ask", isBrokenGuard: true, reason: expect.stringContaining(problem) });
    expect(rig.warnings).toEqual([expect.stringContaining(problem)]);
  });

  test("exit 1 and a hanging PostToolUse hook are shown and change nothing", async () => {
    await using rig = createRig([
      on("PreToolUse", "echo oops >&2; exit 1"),
      on("PostToolUse", { command: "sleep 60", timeout: 0.05 }),
    ]);
    expect([await rig.run(PRE), await rig.run(POST)]).toEqual([{ context: [] }, { context: [] }]);
    expect(rig.warnings.join("\n")).toMatch(/exited with 1: oops\n.*timed out/);
  });

  test("long text goes to a file, and its preview keeps whole characters", async () => {
    const long = `a${"𠮷".repeat(6000)}`;
    await using rig = createRig([on("UserPromptSubmit", "cat long")], { long });
    const [preview] = (await rig.run(PROMPT)).context;
    expect([preview.length < 10_000, preview.isWellFormed()]).toEqual([true, true]);
    expect(readFileSync(/Read (.+) \]$/.exec(preview)[1], "utf8")).toBe(long);
  });

  test("an async hook decides nothing, and its context comes with the next prompt", async () => {
    const answer = printing({ decision: "block", hookSpecificOutput: { additionalContext: "late" } });
    const command = `until [ -e go ]; do sleep 0.01; done; ${answer}`;
    await using rig = createRig([on("PreToolUse", { command, async: true })]);
    rig.say("go");
    expect(await rig.run(PRE)).toEqual({ context: [] });
    rig.scratch.write({ go: "" });
    await vi.waitFor(() => expect(entriesOf(rig, "hook")).toHaveLength(1), WAIT);
    expect([await rig.run(PROMPT), await rig.run(PROMPT)]).toEqual([{ context: ["late"] }, { context: [] }]);
  });

  test("exports from CLAUDE_ENV_FILE reach the commands' environment", async () => {
    const adding = (lines) => on("SessionStart", `echo '${lines}' >> "$CLAUDE_ENV_FILE"`);
    await using rig = createRig([
      adding('export PATH="$PATH:/a" TWO="1\n2"; unset LANG'),
      adding("export PATH=$PATH:/b"),
    ]);
    await rig.run(START);
    const { LANG: _, ...kept } = rig.scratch.env;
    expect(rig.options.env).toEqual({ ...kept, TWO: "1\n2", PATH: expect.stringMatching(/:\/a:\/b$|:\/b:\/a$/) });
    expect(rig.warnings).toEqual([]);
  });

  test("hooks alone leave no session behind, and are recorded once somebody speaks", async () => {
    const hooks = [on("SessionStart", "true"), on("SessionEnd", "true")];
    await using silent = createRig(hooks);
    await silent.run(START);
    await silent.run({ name: "SessionEnd", reason: "other" });
    await silent.close();
    expect([silent.options.timeline.all, existsSync(silent.options.outputDir)]).toEqual([[], false]);

    await using rig = createRig(hooks);
    await rig.run(START);
    rig.say("hi");
    await rig.run(STOP);
    expect(entriesOf(rig, "hook")).toMatchObject([{ event: "SessionStart", handler: "true", outcome: "ok" }]);
  });

  // With job control on, the second job leaves the hook's process group.
  const SPAWN = "(trap '' TERM; exec sleep 60) & echo $! > p; set -m; sleep 60 & echo $! >> p; mv p pids";
  test.each(["timeout", "abort", "close", "close after it returned"])("%s leaves no process", async (how) => {
    const command = how === "close after it returned" ? SPAWN : `${SPAWN}; wait`;
    await using rig = createRig([on("PreToolUse", { command, timeout: how === "timeout" ? 1 : 60 })]);
    const controller = new AbortController();
    const running = rig.run(PRE, controller.signal);
    const pids = await vi.waitFor(() => rig.scratch.read("pids").trim().split("\n"), WAIT);
    if (how !== "timeout") expect(pids.map(isAlive)).toEqual([true, true]);
    if (how === "abort") controller.abort();
    if (how === "close after it returned") await running;
    if (how.startsWith("close")) await rig.close();
    const expected = { timeout: "ask", abort: "deny", close: "deny" }[how];
    expect((await running).permission?.decision).toBe(expected);
    expect(pids.map(isAlive)).toEqual([false, false]);
  });
});

test("an http hook posts the input, sends only allowed variables, and decides only by a 2xx answer", async () => {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({ url: request.url, auth: request.headers.authorization, body: JSON.parse(await text(request)) });
    if (request.url === "/hang") return;
    response.writeHead(Number(request.url.slice(1)), { location: "/200" });
    response.end(JSON.stringify({ decision: "approve" }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const permissionFrom = async (path) => {
    const url = `http://127.0.0.1:${server.address().port}${path}`;
    const headers = { Authorization: "$LANG|$HOME" };
    const timeout = path === "/hang" ? 0.1 : 60;
    await using rig = createRig([on("PreToolUse", { type: "http", url, headers, allowedEnvVars: ["LANG"], timeout })]);
    return (await rig.run(PRE)).permission;
  };
  try {
    expect((await permissionFrom("/200")).decision).toBe("allow");
    expect(seen).toMatchObject([{ auth: "C.UTF-8|", body: { tool_input: CALL.input } }]);
    expect((await permissionFrom("/204"))?.decision).toBeUndefined();
    for (const path of ["/500", "/307", "/hang"]) expect((await permissionFrom(path)).isBrokenGuard).toBe(true);
    expect(seen.filter(({ url }) => url === "/200")).toHaveLength(1);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

describe("prompt hooks", () => {
  const NO = '```json\n{"ok": false, "reason": "why"}\n```';
  const denied = { permission: { decision: "deny", reason: "why" } };
  test.each([
    [PRE, {}, '{"ok": true}', {}, "haiku"],
    [PRE, { model: "claude-opus-5-5" }, NO, { ...denied, halt: "why" }, "opus"],
    [PRE, { model: "ollama/q", continueOnBlock: true }, NO, denied, "ollama/q"],
    [PRE, { model: "gpt-6" }, "Sure!", { permission: expect.objectContaining({ isBrokenGuard: true }) }, "haiku"],
    [STOP, {}, NO, { block: "why" }, "haiku"],
    [STOP, {}, '{"ok": false, "reason": "why", "impossible": true}', {}, "haiku"],
  ])("case %#: the answer decides, and the spending is recorded", async (event, fields, answer, expected, name) => {
    const model = scriptedModel([{ text: answer }]);
    const choose = vi.fn(async () => model);
    const hook = on(event.name, { type: "prompt", prompt: "Is $ARGUMENTS fine?", ...fields });
    await using rig = createRig([hook], {}, { model: choose });
    expect(await rig.run(event)).toEqual({ context: [], ...expected });
    expect(choose.mock.calls).toEqual([[name]]);
    expect(model.requests[0].messages[0].content[0].text).toMatch(/^Is \{"session_id".*\} fine\?$/);
    expect(entriesOf(rig, "spend")).toMatchObject([{ purpose: `${event.name} hook`, usage: { costUsd: 0.25 } }]);
  });
});

test("an export reaches a shell that has already run a command", async () => {
  await using rig = createRig([on("SessionStart", 'echo "export LATE=yes" >> "$CLAUDE_ENV_FILE"')]);
  const shell = createShellTools({ ...rig.scratch.workspace, env: rig.options.env });
  const context = { signal: new AbortController().signal, progress: () => {} };
  const echo = async () => (await shell.tools[0].run({ command: 'echo "[$LATE]"' }, context)).content[0].text;
  const before = await echo();
  await rig.run({ ...START, source: "compact" });
  const after = await echo();
  await shell.close();
  expect([before, after]).toEqual(["[]", "[yes]"]);
});
