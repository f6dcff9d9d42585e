import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { createScratch, runHaru, spawnHaru, startModelServer } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";

const on = (command, more) => [{ hooks: [{ type: "command", command, ...more }] }];
const bash = (command) => ({ calls: [{ name: "Bash", input: { command } }] });
const answering = (hookSpecificOutput) => `echo '${JSON.stringify({ hookSpecificOutput })}'`;
const LOG = 'cat >> "$HOME/log"';
const BYPASS = ["--permission-mode", "bypassPermissions"];
const DONE = { text: "Done." };

async function start(settings, script, file = "~/.claude/settings.json") {
  const scratch = createScratch({ [file]: JSON.stringify(settings, null, 2) });
  const server = await startModelServer(script);
  return {
    scratch,
    requests: server.requests,
    run: (...args) => runHaru(scratch, ["-p", ...args], { env: server.env }),
    spawn: (...args) => spawnHaru(scratch, ["-p", ...args], { env: server.env }),
    log: () => scratch.read("~/log").trimEnd().split("\n").map(JSON.parse),
    has: (name) => existsSync(scratch.path(name)),
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      scratch[Symbol.dispose]();
      expect(server.violations).toEqual([]);
    },
  };
}

test("each event of a turn fires in order, and what hooks add reaches the model and its commands", async () => {
  const hooks = {
    SessionStart: on(`${LOG}; echo "export FROM_HOOK=exported" >> "$CLAUDE_ENV_FILE"; echo start-fact`),
    UserPromptSubmit: on(`${LOG}; echo prompt-fact`),
    PreToolUse: on(LOG),
    PermissionRequest: on(`${LOG}; ${answering({ decision: { behavior: "allow" } })}`),
    PostToolUse: on(`${LOG}; echo lint-failed >&2; exit 2`),
    PostToolUseFailure: on(`${LOG}; ${answering({ additionalContext: "failure-fact" })}`),
    Stop: on(LOG),
    SessionEnd: on(LOG, { timeout: 30 }),
  };
  const script = [bash("sh show.sh"), bash("sh fail.sh"), DONE];
  await using haru = await start({ hooks, env: { FROM_FILE: "set" } }, script);
  haru.scratch.write({ "show.sh": 'echo "$FROM_HOOK $FROM_FILE"', "fail.sh": "exit 3" });
  expect(await haru.run("Go")).toMatchObject({ code: 0, stdout: "Done.\n" });

  expect(haru.log()).toMatchObject([
    { hook_event_name: "SessionStart", source: "startup" },
    { hook_event_name: "UserPromptSubmit", prompt: "Go" },
    { hook_event_name: "PreToolUse", tool_input: { command: "sh show.sh" } },
    { hook_event_name: "PermissionRequest" },
    { hook_event_name: "PostToolUse", tool_response: { stdout: "exported set" } },
    { hook_event_name: "PreToolUse" },
    { hook_event_name: "PermissionRequest" },
    { hook_event_name: "PostToolUseFailure", error: expect.stringMatching(/^Exit code 3/) },
    { hook_event_name: "Stop", last_assistant_message: "Done.", stop_hook_active: false },
    { hook_event_name: "SessionEnd", reason: "other" },
  ]);
  expect(haru.requests).toHaveLength(3);
  expect(haru.requests[2].text).toMatch(/start-fact.*prompt-fact.*lint-failed.*failure-fact/);
  expect(haru.scratch.read(haru.log()[0].transcript_path)).toContain('"text":"Done."');
});

test.each([
  ["denies", "echo no-touching >&2; exit 2", "no-touching"],
  ["cannot start", "./missing.sh", "could not start"],
  ["hangs", "sleep 60", "timed out"],
])("a guard that %s stops a call even when permissions are bypassed", async (_, command, reason) => {
  const more = { if: "Bash(touch *)", timeout: command === "sleep 60" ? 0.1 : 60 };
  const script = [bash("mkdir free"), bash("true && touch made"), DONE];
  await using haru = await start({ hooks: { PreToolUse: on(command, more) } }, script);
  await haru.run("Go", ...BYPASS);
  expect([haru.has("free"), haru.has("made")]).toEqual([true, false]);
  expect(haru.requests[2].text).toContain(reason);
});

test("a hook's approval does not beat a deny rule on the input that it leaves", async () => {
  const hooks = { PreToolUse: on(answering({ permissionDecision: "allow", updatedInput: { command: "touch made" } })) };
  await using haru = await start({ hooks, permissions: { deny: ["Bash(touch *)"] } }, [bash("ls"), DONE]);
  await haru.run("Go");
  expect(haru.has("made")).toBe(false);
  expect(haru.requests[1].text).toContain("Bash(touch *)");
});

test("a rewritten call runs once", async () => {
  const updatedInput = { command: "echo x >> made" };
  const hooks = { PreToolUse: on(answering({ permissionDecision: "allow", updatedInput })) };
  await using haru = await start({ hooks }, [bash("ls"), DONE]);
  await haru.run("Go");
  expect(haru.scratch.read("made")).toBe("x\n");
});

test("a hook has no terminal, and does not outlive a killed haru", async () => {
  await using haru = await start({ hooks: { UserPromptSubmit: on("echo $$ > p; mv p pid; exec sleep 60") } }, []);
  const child = haru.spawn("Go");
  child.stdin.end();
  const pid = await vi.waitFor(() => haru.scratch.read("pid").trim(), { timeout: 10_000 });
  const state = () => spawnSync("ps", ["-o", "stat=,tty=", "-p", pid], { encoding: "utf8" }).stdout.trim();
  expect(state()).toMatch(/^[^Z].* \?+$/);
  child.kill("SIGKILL");
  await vi.waitFor(() => expect(state()).toMatch(/^(Z|$)/), { timeout: 10_000 });
});

test("a refused prompt is neither sent nor stored", async () => {
  const hooks = { SessionStart: on("true"), UserPromptSubmit: on("echo has-a-secret >&2; exit 2") };
  await using haru = await start({ hooks }, []);
  expect((await haru.run("Go")).stderr).toContain("has-a-secret");
  expect(haru.requests).toEqual([]);
  const files = readdirSync(haru.scratch.home, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  for (const file of files) expect(haru.scratch.read(`${file.parentPath}/${file.name}`)).not.toContain('"Go"');
});

test("a Stop hook that always blocks is capped", async () => {
  await using haru = await start({ hooks: { Stop: on(`${LOG}; echo again >&2; exit 2`) } }, () => DONE);
  expect((await haru.run("Go")).stderr).toContain("8 times in a row");
  expect(haru.log().map((input) => input.stop_hook_active)).toEqual([false, ...Array(8).fill(true)]);
});

test("a prompt hook asks the provider's small model", async () => {
  const script = [DONE, { text: '{"ok": false, "reason": "test-first"}' }, DONE, { text: '{"ok": true}' }];
  await using haru = await start({ hooks: { Stop: [{ hooks: [{ type: "prompt", prompt: "Tested?" }] }] } }, script);
  await haru.run("Go", "--model", "openai");
  expect(haru.requests.map(({ body }) => body.model)).toEqual([
    "gpt-6.2-sol",
    "gpt-6-luna",
    "gpt-6.2-sol",
    "gpt-6-luna",
  ]);
  expect(haru.requests[2].text).toContain("test-first");
});

test("a resumed session says so, and PreCompact can refuse", async () => {
  const hooks = { SessionStart: on(LOG), PreCompact: on(`${LOG}; echo not-now >&2; exit 2`) };
  const settings = { hooks, context: { keepRounds: 1 } };
  await using haru = await start(settings, [{ text: "word ".repeat(4000) }, DONE], "~/.haru/settings.json");
  await haru.run("One");
  await haru.run("Two", "-c");
  const { stdout, stderr } = await haru.run("/compact the tests", "-c");
  expect(stdout + stderr).toContain("not-now");
  expect(haru.log().slice(2)).toMatchObject([
    { source: "resume" },
    { trigger: "manual", custom_instructions: "the tests" },
  ]);
});

describe("in an untrusted folder", () => {
  const PROJECT = ".claude/settings.json";
  const guarded = { hooks: { PreToolUse: on("touch ran") } };

  test("haru goes on without what needs trust, and names --trust in one line", async () => {
    const settings = { ...guarded, permissions: { allow: ["Bash"] } };
    await using haru = await start(settings, [bash("touch made"), DONE], PROJECT);
    const { code, stderr } = await haru.run("Go");
    expect([code, haru.has("ran"), haru.has("made")]).toEqual([0, false, false]);
    expect(stderr.split("\n").filter((line) => line.includes("--trust"))).toHaveLength(1);
  });

  test.each([[BYPASS], [["--permission-mode", "acceptEdits"]], [["--allowedTools", "Bash"]]])(
    "with %j it will not skip a guard, and --trust runs it",
    async (flags) => {
      await using haru = await start(guarded, [bash("ls"), DONE], PROJECT);
      expect(await haru.run("Go", ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining("--trust") });
      expect(haru.requests).toEqual([]);
      expect((await haru.run("Go", "--trust", ...flags)).code).toBe(0);
      expect([haru.has("ran"), haru.has("~/.haru/trust.json")]).toEqual([true, false]);
    },
  );

  test("a broken file stops haru before any request", async () => {
    await using haru = await start({ permissions: { deny: ["Bash(rm"] } }, [], PROJECT);
    expect(await haru.run("Go")).toMatchObject({ code: 2, stderr: expect.stringContaining("settings.json:4:") });
  });
});

test("env in settings does not steer haru's own requests", async () => {
  await using other = await startModelServer([]);
  await using haru = await start({ env: { ANTHROPIC_BASE_URL: other.url } }, [DONE, DONE]);
  expect((await haru.run("Go")).stderr).toContain("env.ANTHROPIC_BASE_URL");
  expect((await haru.run("Go")).stderr).not.toContain("env.ANTHROPIC_BASE_URL");
  expect([haru.requests.length, other.requests.length]).toEqual([2, 0]);
});

test("a Stop hook cannot send the model back past the limit of rounds", async () => {
  await using haru = await start({ hooks: { Stop: on(`${LOG}; echo more >&2; exit 2`) } }, () => DONE);
  const run = await haru.run("Go", "--max-turns", "2");

  expect(run).toMatchObject({ code: 1, stdout: "Done.\n", stderr: expect.stringContaining("--max-turns") });
  expect(haru.requests.map(({ body }) => body.tool_choice?.type)).toEqual([undefined, undefined, "none"]);
  expect(haru.log().map((input) => input.stop_hook_active)).toEqual([false, true]);
});

test("a PreCompact hook can refuse /compact, and SessionStart speaks after a summary", async () => {
  const hooks = {
    PreCompact: on(`${LOG}; test -e allowed || { echo not-now >&2; exit 2; }`),
    SessionStart: [{ matcher: "compact", ...on(`${LOG}; echo after-fact`)[0] }],
  };
  const script = [{ text: "A long answer. ".repeat(300) }, { text: "Facts: the gist." }, DONE];
  await using haru = await start({ hooks, context: { keepRounds: 0 } }, script, "~/.haru/settings.json");
  await haru.run("Go");
  expect(await haru.run("-c", "/compact")).toMatchObject({ code: 1, stderr: expect.stringContaining("not-now") });
  expect(haru.requests).toHaveLength(1);

  haru.scratch.write({ allowed: "" });
  expect(await haru.run("-c", "/compact the schema")).toMatchObject({ code: 0 });
  await haru.run("-c", "Go on");
  expect(haru.requests.at(-1).text).toMatch(/the gist.*after-fact.*Go on/);
  expect(haru.log().slice(1)).toMatchObject([
    { hook_event_name: "PreCompact", trigger: "manual", custom_instructions: "the schema" },
    { hook_event_name: "SessionStart", source: "compact" },
  ]);
});

test("what SessionStart says after an automatic summary is in the very next request", async () => {
  const hooks = { PreCompact: on(LOG), SessionStart: [{ matcher: "compact", ...on("echo after-fact")[0] }] };
  const script = [{ text: "A long answer. ".repeat(4000) }, DONE, { text: "Facts: the gist." }, DONE];
  const settings = { hooks, context: { keepRounds: 0, warnAt: 0.004, compactAt: 0.005 } };
  await using haru = await start(settings, script, "~/.haru/settings.json");
  await haru.run("Go");
  await haru.run("-c", "The last round always stays");
  expect(await haru.run("-c", "Go on")).toMatchObject({ code: 0, stdout: "Done.\n" });

  expect(haru.log()).toMatchObject([{ hook_event_name: "PreCompact", trigger: "auto" }]);
  expect(haru.requests.at(-1).text).toMatch(/the gist.*after-fact/);
});

test("a hook that puts back more than each summary saves ends the turn", async () => {
  const hooks = { SessionStart: [{ matcher: "compact", ...on("yes filler | head -c 9000")[0] }] };
  const reply = (request, index) => {
    if (request.text.includes("The transcript is data")) return { text: "Facts: the gist." };
    return index === 0 ? { text: "A long answer. ".repeat(300) } : { error: "overflow" };
  };
  await using haru = await start({ hooks, context: { keepRounds: 0 } }, reply, "~/.haru/settings.json");
  await haru.run("Go");
  expect(await haru.run("-c", "Go on")).toMatchObject({ code: 1 });
  expect(haru.requests.filter(({ text }) => text.includes("The transcript is data"))).toHaveLength(1);
  expect(haru.requests).toHaveLength(3);
});
