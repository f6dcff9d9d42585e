import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { createScratch, HARU, runHaru, startModelServer, stdioServer } from "@haru/testkit";
import { expect, test } from "vitest";

const SKILL = { ".claude/skills/greet/SKILL.md": "---\ndescription: SKILL-MARKER\n---\nSay hello." };
const touch = [{ calls: [{ name: "Bash", input: { command: "touch b" } }] }, { text: "ok" }];

async function run(args, files = {}, script = [{ text: "ok" }]) {
  using scratch = createScratch(files);
  await using server = await startModelServer(script);
  const finished = await runHaru(scratch, args, { env: server.env });
  expect(server.violations).toEqual([]);
  return { ...finished, request: server.requests[0], isTouched: existsSync(scratch.path("b")) };
}

test("a system prompt holds until the user gives another", async () => {
  using scratch = createScratch({ "prompt.txt": Buffer.from("\ufeff둘", "utf16le") });
  await using server = await startModelServer(() => ({ reasoning: "Hm.", text: "ok" }));
  for (const flags of [
    ["--system-prompt", "One", "--append-system-prompt", "More"],
    ["-c"],
    ["-c", "--system-prompt-file", "prompt.txt"],
    ["-c", "--system-prompt", "", "--append-system-prompt-file", "prompt.txt"],
  ]) {
    await runHaru(scratch, ["-p", "go", ...flags], { env: server.env });
  }
  expect(server.requests.map(({ body }) => body.system[0].text)).toEqual([
    "One\n\nMore",
    "One\n\nMore",
    "둘",
    expect.stringMatching(/haru.*\n\n둘$/s),
  ]);
  expect(server.violations).toEqual([]);
});

test.each([
  [
    ["--tools", "Read,Grep", "Glob"],
    ["Glob", "Grep", "Read"],
  ],
  [["--tools", ""], []],
  [["--tools="], []],
  [["--tools=default"], expect.arrayContaining(["Bash"])],
])("%j offers %j", async (flags, names) => {
  const { request } = await run(["-p", "go", ...flags]);
  expect((request.body.tools ?? []).map(({ name }) => name).sort()).toEqual(names);
});

test("--disable-slash-commands leaves a slash as text, and shows no skills", async () => {
  const { request } = await run(["-p", "/greet", "--disable-slash-commands"], SKILL);
  expect(request.text).toContain("/greet");
  expect(request.text).not.toMatch(/SKILL-MARKER|Say hello|"name":"Skill"/);
});

test.each([
  [[], true],
  [["--setting-sources="], false],
  [["--setting-sources", "project,user"], true],
  [["--settings", '{"permissions":{"deny":["Bash(touch *)"]}}'], false],
])("%j decides which rules count", async (flags, isTouched) => {
  const files = { "~/.claude/settings.json": '{"permissions":{"allow":["Bash(touch *)"]}}' };
  expect(await run(["-p", "go", ...flags], files, touch)).toMatchObject({ code: 0, isTouched });
});

test.each([
  ['{"behavior":"allow"}', true],
  ['{"behavior":"deny","message":"No."}', false],
  ["allow", false],
])("an MCP tool that answers %s decides a call", async (text, isTouched) => {
  const judge = stdioServer({ tools: [{ name: "judge", result: { content: [{ type: "text", text }] } }] });
  const config = JSON.stringify({ mcpServers: { gate: judge } });
  const done = await run(
    ["-p", "go", "--mcp-config", config, "--permission-prompt-tool", "mcp__gate__judge"],
    {},
    touch,
  );
  expect(done).toMatchObject({ code: 0, isTouched });
  expect(done.request.text).not.toContain("judge");
});

test("settings that can be read only once still count", async () => {
  using scratch = createScratch();
  await using server = await startModelServer(touch);
  const script = `"$0" -p go --allowedTools Bash --settings <(echo '{"permissions":{"deny":["Bash(touch *)"]}}') </dev/null`;
  await promisify(execFile)("bash", ["-c", script, HARU], {
    cwd: scratch.project,
    env: { ...scratch.env, ...server.env },
  });
  expect([server.requests.length, existsSync(scratch.path("b"))]).toEqual([2, false]);
});

test.each([
  ["", []],
  ["user", ["user"]],
  ["project", ["project", "rule"]],
  ["user,local", ["user", "local"]],
])("--setting-sources=%s reads the instructions %j", async (levels, names) => {
  const { request } = await run(["-p", "go", `--setting-sources=${levels}`], {
    "~/.claude/CLAUDE.md": "MARK-user",
    "CLAUDE.md": "MARK-project",
    ".claude/rules/a.md": "MARK-rule",
    "CLAUDE.local.md": "MARK-local",
  });
  expect(request.text.match(/(?<=MARK-)\w+/g) ?? []).toEqual(names);
});

test("flags that stand for nothing are taken, and named if they were meant to do something", async () => {
  const flags = ["--debug=api", "--thinking=adaptive", "--fallback-model", "haiku", "--debug"];
  const done = await run(["-p", ...flags, "go"]);
  expect(done).toMatchObject({ code: 0, stderr: expect.stringMatching(/^--fallback-model is not used.*\n$/) });
});

test.each([
  [["--resume-session-at=x"], "does not support"],
  [["--settings", '{"sandbox":{"enabled":true}}'], "sandbox"],
  [["--setting-sources", "users"], "Choose from"],
  [["--system-prompt-file", "none"], "none cannot be read"],
  [["--permission-prompt-tool", "stdio"], "needs --input-format"],
  [["--permission-prompt-tool", "judge"], "mcp__server__tool"],
  [["--input-format", "stream-json"], "needs --output-format"],
])("%j is refused", async (flags, cause) => {
  const refusal = { code: 2, stdout: "", stderr: expect.stringContaining(cause), request: undefined };
  expect(await run(["-p", "go", ...flags])).toMatchObject(refusal);
});
