import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { PERMISSION_MODES } from "@haru/agent-sessions";
import { expect, onTestFinished, test } from "vitest";
import { startSession } from "../commands/test-session.ts";
import { call, delegate, openRig } from "../subagents/test-session.ts";

const BYPASS = { permissionMode: "bypassPermissions" };
const bash = (command) => call("Bash", { command });
const hookOn = (event, matcher, command, more) => ({
  "~/.haru/settings.json": JSON.stringify({
    hooks: { [event]: [{ matcher, hooks: [{ type: "command", command, ...more }] }] },
  }),
});

test("a hook gets what WebFetch found in Claude Code's shape, and can rewrite it", async () => {
  const server = createServer((_, response) => response.end("한글")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const hookSpecificOutput = { hookEventName: "PostToolUse", updatedToolOutput: { url, code: 200, result: "hidden" } };
  const command = `cat > in.json; echo '${JSON.stringify({ hookSpecificOutput })}'`;
  const settings = { hooks: { PostToolUse: [{ matcher: "WebFetch", hooks: [{ type: "command", command }] }] } };
  await using rig = await openRig(
    { go: [call("WebFetch", { url })] },
    { "~/.claude/settings.json": JSON.stringify(settings) },
    { approve: async () => ({ allow: true }) },
  );
  await rig.session.send("go");
  expect(JSON.parse(rig.scratch.read("in.json")).tool_response).toEqual({
    url,
    result: "한글",
    code: 200,
    codeText: "OK",
    bytes: 6,
    durationMs: expect.any(Number),
  });
  expect(rig.results("go")).toEqual(["hidden"]);
});

test.each(PERMISSION_MODES)(
  "in %s mode, a guard's denial holds for the agent and its subagent",
  async (permissionMode) => {
    const read = call("Read", { file_path: "a" });
    const files = { a: "TEXT", ...hookOn("PreToolUse", "Read", "echo no >&2; exit 2") };
    await using rig = await openRig({ go: [read, delegate("job")], job: [read] }, files, { permissionMode });
    await rig.session.send("go");
    expect([rig.results("go")[0], rig.results("job")[0]]).toEqual(["Denied: no", "Denied: no"]);
  },
);

test("a hook that hangs after a call is ended, and the call's result is kept", async () => {
  const files = hookOn("PostToolUse", "Bash", "sleep 60", { timeout: 0.05 });
  await using rig = await openRig({ go: [bash("echo real")] }, files);
  await rig.session.send("go");
  expect([rig.results("go"), rig.notices()]).toEqual([["real"], [expect.stringContaining("timed out")]]);
});

test("half a character from a hook is mended before it is sent", async () => {
  const answer = String.raw`{"hookSpecificOutput": {"additionalContext": "HALF\ud842", "updatedToolOutput": {"stdout": "HALF\ud842"}}}`;
  const files = { answer, ...hookOn("PostToolUse", "Bash", "cat answer") };
  const { session, server } = await startSession({ files, script: [bash("echo real"), { text: "ok" }] });
  await session.send("go");
  expect([server.requests[1].text.match(/HALF./g), server.violations]).toEqual([Array(2).fill("HALF\ufffd"), []]);
});

test("when the shell moves or loses its folder, rules and a hook's project stay where they were", async () => {
  const files = {
    ...{ "vault.txt": "MARKER", "sub/vault.txt": "PUBLIC" },
    ...hookOn("PreToolUse", "Bash", 'echo "$PWD" >> "$CLAUDE_PROJECT_DIR/log"'),
  };
  const vanish = () => {
    rmSync(rig.scratch.path("sub"), { recursive: true });
    return bash("touch ran");
  };
  const go = [bash("cd sub"), bash("cat ../vault.txt"), bash("cat vault.txt"), vanish];
  await using rig = await openRig({ go }, files, { ...BYPASS, disallowedTools: ["Read(/vault.txt)"] });
  await rig.session.send("go");
  const { project, path, read } = rig.scratch;
  expect(rig.results("go").slice(1)).toEqual([
    expect.stringMatching(/^Denied/),
    "PUBLIC",
    expect.stringContaining("no longer exists"),
  ]);
  expect(read("log").trim().split("\n")).toEqual([project, path("sub"), path("sub"), project]);
  expect(existsSync(path("ran"))).toBe(false);
});
