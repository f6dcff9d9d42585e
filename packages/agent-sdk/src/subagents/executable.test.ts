import { once } from "node:events";
import { existsSync } from "node:fs";
import { createScratch, runHaru, spawnHaru, startModelServer } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { agentFile, call, delegate } from "./test-session.ts";

const CLAUDE = "anthropic/claude-sonnet-5-6";
const usage = { input: 100, output: 10, cacheRead: 1000 };

/** Plays each conversation's replies in order. A conversation is known by the first key that its request holds. */
function serverFor(scripts) {
  return startModelServer(({ text }) => {
    const [, replies] = Object.entries(scripts).find(([key]) => text.includes(key));
    const reply = replies.shift() ?? { text: "ok" };
    return { reasoning: "Hm.", usage, ...(typeof reply === "function" ? reply() : reply) };
  });
}

test.each([CLAUDE, "gpt-6.2-sol", "gemini-4-hydrogen", "local/small"])(
  "%s runs two subagents at once",
  async (model) => {
    using scratch = createScratch({ ".claude/agents/maker.md": agentFile("maker", "tools: Write") });
    const { promise: second, resolve } = Promise.withResolvers();
    await using server = await serverFor({
      MAIN: [delegate("maker: JOB-A", "Explore: JOB-B"), { text: "all done" }],
      "JOB-A": [{ ...call("Write", { file_path: "a", content: "A" }), after: second }],
      "JOB-B": [() => resolve() ?? call("Bash", { command: "touch b" })],
    });
    const flags = ["--model", model, "--permission-mode", "bypassPermissions", "--output-format", "json"];
    const { code, stdout } = await runHaru(scratch, ["-p", "MAIN", ...flags], { env: server.env });
    expect([code, server.violations, scratch.read("a"), existsSync(scratch.path("b"))]).toEqual([0, [], "A", false]);
    const { result, modelUsage } = JSON.parse(stdout);
    expect([result, Object.values(modelUsage)]).toMatchObject([
      "all done",
      [{ outputTokens: 60, cacheReadInputTokens: 6000 }],
    ]);
    expect(server.requests.at(-1).text).toContain("Bash(touch b): denied");
  },
);

test.each([
  ["model: haiku", ".claude", [], "claude-haiku"],
  ["model: gpt-6-luna", "~/.haru", [], "claude-sonnet"],
  ["model: openai/gpt-6-luna", "~/.haru", [], "gpt-6-luna"],
  ["model: openai/gpt-6-luna", ".claude", [], "claude-sonnet"],
  ["model: openai/gpt-6-luna", ".claude", ["--trust"], "gpt-6-luna"],
])("%s in %s with %j goes to %s", async (fields, place, flags, model) => {
  using scratch = createScratch({ [`${place}/agents/a.md`]: agentFile("a", fields) });
  await using server = await serverFor({ MAIN: [delegate("a: JOB")], JOB: [] });
  await runHaru(scratch, ["-p", "MAIN", "--model", CLAUDE, ...flags], { env: server.env });
  expect([server.requests[1].body.model, server.violations]).toEqual([expect.stringContaining(model), []]);
});

test("after a kill in mid-run, the session resumes, with the subagent's spending and its changes to undo", async () => {
  using scratch = createScratch();
  await using server = await serverFor({
    MAIN: [delegate("JOB")],
    JOB: [call("Write", { file_path: "a", content: "A" }), { text: "never", fault: "stall" }],
  });
  const flags = ["--model", CLAUDE, "--permission-mode", "acceptEdits"];
  const child = spawnHaru(scratch, ["-p", "MAIN", ...flags], { env: server.env });
  child.stdin.end();
  await vi.waitUntil(() => server.requests.length === 3, 10_000);
  child.kill("SIGKILL");
  await once(child, "close");

  const resume = (prompt) => runHaru(scratch, ["-p", prompt, "--continue", ...flags], { env: server.env });
  expect((await resume("/cost")).stdout).toMatch(/2,?000|2k/);
  await resume("/undo");
  expect([(await resume("on")).code, existsSync(scratch.path("a")), server.violations]).toEqual([0, false, []]);
});
