import { mcpHandler, received, stdioServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { agentFile, call, delegate, openRig } from "./test-session.ts";

const BYPASS = { permissionMode: "bypassPermissions" };
const hosted = (more = 0) => {
  const filler = Array.from({ length: more }, (_, at) => ({ name: `filler${at}` }));
  return {
    hostedServers: { db: mcpHandler({ tools: [{ name: "query" }, { name: "drop" }, ...filler] }) },
  };
};
const forwarded = (name) => call("CallTool", { name: `mcp__db__${name}`, input: {} });

test.each(["tools: mcp__db__query", "disallowedTools: mcp__db__drop"])(
  "%j holds directly and through ToolSearch",
  async (fields) => {
    const job = [
      forwarded("query"),
      forwarded("drop"),
      call("mcp__db__drop", {}),
      call("ToolSearch", { query: "drop" }),
    ];
    const files = { "~/.haru/agents/a.md": agentFile("a", fields) };
    await using rig = await openRig({ go: [delegate("a: job")], job }, files, { ...BYPASS, ...hosted(200) });
    await rig.session.send("go");
    const [query, drop, direct, found] = rig.results("job");
    expect([query, drop, direct]).toEqual([
      "query got {}",
      expect.stringMatching(/^Denied/),
      expect.stringMatching(/^Denied/),
    ]);
    expect(found).not.toContain("mcp__db__drop");
    expect(rig.notices()).toEqual([]);
  },
);

test("an agent without MCP tools has no way to them, and one that names the server has", async () => {
  const files = {
    "~/.haru/agents/a.md": agentFile("a", "tools: Read"),
    "~/.haru/agents/b.md": agentFile("b", "tools: Read\nmcpServers: [db]"),
  };
  const job = [forwarded("query"), call("mcp__db__query", {})];
  await using rig = await openRig(
    { go: [delegate("a: one", "b: two", "Explore: three")], one: job, three: job, two: job },
    files,
    {
      ...BYPASS,
      ...hosted(),
    },
  );
  await rig.session.send("go");
  expect([rig.tools("one"), rig.results("one").join()]).toEqual([
    ["Read", "History"],
    expect.not.stringContaining("got"),
  ]);
  expect([...rig.tools("three"), ...rig.results("three")].join()).not.toMatch(/ToolSearch,|got/);
  expect(rig.results("two")).toEqual(["query got {}", "query got {}"]);
});

test.each([true, false])("a project agent's own server runs for it alone, if trusted (%s)", async (trust) => {
  const use = call("mcp__own__ping", {});
  await using rig = await openRig({ go: [delegate("a: job"), use], job: [use] }, {}, { ...BYPASS, trust });
  const log = rig.scratch.path("~/log");
  const servers = JSON.stringify([{ own: stdioServer({ tools: [{ name: "ping" }], log }) }]);
  rig.scratch.write({ ".claude/agents/a.md": agentFile("a", `tools: Read\nmcpServers: ${servers}`) });
  await rig.session.send("go");
  expect([rig.results("job")[0] === "ping got {}", rig.results("go")[1]]).toEqual([
    trust,
    expect.stringContaining("no tool"),
  ]);
  const started = received(log, "initialize");
  expect(started.length > 0).toBe(trust);
  for (const { pid } of started) expect(() => process.kill(pid, 0)).toThrow();
});

test("an mcp_tool hook calls a server of the session", async () => {
  const result = { content: [{ type: "text", text: '{"decision":"block","reason":"SAYS NO"}' }] };
  const hostedServers = { guard: mcpHandler({ tools: [{ name: "check", result }] }) };
  const hooks = [
    {
      event: "PreToolUse",
      matcher: "Glob",
      handler: { type: "mcp_tool", server: "guard", tool: "check" },
      source: "test",
    },
  ];
  await using rig = await openRig(
    { go: [delegate("job")], job: [call("Glob", { pattern: "*" })] },
    {},
    { hostedServers, hooks },
  );
  await rig.session.send("go");
  expect(rig.results("job")).toEqual(["Denied: SAYS NO"]);
});
