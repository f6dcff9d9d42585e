import { createScratch } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { CALL, on, PRE, rigIn } from "./test-hooks.ts";

const PROMPT = { name: "UserPromptSubmit", prompt: "hi" };
const placeholder = (name) => `\${${name}}`;
const ROOT = placeholder("CLAUDE_PLUGIN_ROOT");
const from = (root, hook) => ({ ...hook, variables: { CLAUDE_PLUGIN_ROOT: root } });
const calling = (event, callback, handler = {}) => ({ ...on(event, { type: "callback", ...handler }), callback });

test("one command from two plugins is two hooks, each with its own variables", async () => {
  const hook = on("UserPromptSubmit", `echo '${ROOT}' $CLAUDE_PLUGIN_ROOT`);
  await using rig = rigIn(createScratch(), [from("/a", hook), from("/b", hook), from("/a", hook)]);
  expect((await rig.run(PROMPT)).context).toEqual(["/a /a", "/b /b"]);
});

test.each([`echo "${ROOT}"`, { command: "echo", args: [ROOT] }])(
  "a folder's name stays text in %j",
  async (handler) => {
    const root = '/a b/$(echo x)"$&';
    await using rig = rigIn(createScratch(), [from(root, on("UserPromptSubmit", handler))]);
    expect((await rig.run(PROMPT)).context).toEqual([root]);
  },
);

test("callbacks decide, and one that throws or hangs is a broken guard", async () => {
  const deny = async ({ tool_input }) => ({ decision: "block", reason: tool_input.command });
  await using rig = rigIn(createScratch(), [calling("PreToolUse", deny), calling("PreToolUse", async () => ({}))]);
  expect((await rig.run(PRE)).permission).toEqual({ decision: "deny", reason: "rm x" });
  for (const broken of [() => Promise.reject(new Error("no")), () => new Promise(() => {})]) {
    await using other = rigIn(createScratch(), [calling("PreToolUse", broken, { timeout: 0.01 })]);
    expect((await other.run(PRE)).permission).toMatchObject({ decision: "ask", isBrokenGuard: true });
  }
});

test("a once hook stays until it has passed, and calls that come together run it once", async () => {
  const callback = vi.fn(async () => ({})).mockResolvedValueOnce({ decision: "block" });
  await using rig = rigIn(createScratch(), [calling("PreToolUse", callback, { once: true })]);
  expect((await rig.run(PRE)).permission.decision).toBe("deny");
  await Promise.all([rig.run(PRE), rig.run(PRE), rig.run(PRE)]);
  expect(callback).toHaveBeenCalledTimes(2);
});

test("an MCP tool gets the event's fields, and its text is the answer", async () => {
  const callMcpTool = vi.fn(async () => '{"decision":"block","reason":"no"}');
  const input = {
    text: `ran ${placeholder("tool_input.command")}${placeholder("no.such")}`,
    all: [placeholder("tool_input"), 1],
  };
  await using rig = rigIn(createScratch(), [on("PreToolUse", { type: "mcp_tool", server: "s", tool: "t", input })], {
    callMcpTool,
  });
  expect((await rig.run(PRE)).permission).toEqual({ decision: "deny", reason: "no" });
  expect(callMcpTool.mock.calls[0].slice(0, 3)).toEqual([
    "s",
    "t",
    { text: "ran rm x", all: [JSON.stringify(CALL.input), 1] },
  ]);
});
