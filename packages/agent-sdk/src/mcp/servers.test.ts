import { createScratch, mcpHandler, received, startMcpServer, stdioServer } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { openBench } from "./test-session.ts";

const until = (check) => vi.waitFor(check, { timeout: 20_000 });
const echo = { tools: [{ name: "echo" }] };
const mute = { command: "sh", args: ["-c", "echo warming up >&2; exec sleep 600"] };

test("a mute, a dead and a slow server hold up nothing, and the slow one joins later", async () => {
  using scratch = createScratch();
  const servers = {
    mute,
    dead: { command: "sh", args: ["-c", "echo no such database >&2; exit 7"] },
    missing: { command: "haru-no-such-program" },
    wrong: { type: "ws", url: "ws://127.0.0.1:1" },
    slow: stdioServer({ ...echo, waitsFor: scratch.path("go") }),
    good: stdioServer(echo),
  };
  await using bench = await openBench(scratch, servers, { waitsForServers: false });
  await until(() => expect(bench.statuses()).toMatchObject({ good: "connected", dead: "failed", missing: "failed" }));
  expect(await bench.call("mcp__good__echo")).toBe("echo got {}");
  expect(bench.statuses()).toMatchObject({ mute: "pending", slow: "pending", wrong: "failed" });
  expect(bench.notices()).toContain("dead is not connected: it exited with code 7\nno such database");
  expect(bench.notices()).toContain("the command haru-no-such-program was not found");
  expect(bench.notices()).toContain("haru speaks stdio, http and sse");

  scratch.write({ go: "" });
  await until(() => expect(bench.statuses().slow).toBe("connected"));
  expect(await bench.call("CallTool", { name: "mcp__slow__echo", input: {} })).toBe("echo got {}");
  expect(bench.requests.at(-1).tools).toEqual(bench.requests[0].tools);
});

test("without a user, a turn waits for the start timeout", async () => {
  using scratch = createScratch();
  await using bench = await openBench(scratch, { mute }, { env: { ...scratch.env, MCP_TIMEOUT: "1000" } });
  await bench.say();
  expect(bench.notices()).toMatch(/did not start within 1 s.*\nwarming up/);
});

test("characters that are split across chunks arrive whole", async () => {
  using scratch = createScratch();
  await using bench = await openBench(scratch, { s: stdioServer({ ...echo, dribbles: true }) });
  expect(await bench.call("mcp__s__echo", { v: "값=漢😀" })).toBe('echo got {"v":"값=漢😀"}');
});

test("an interrupt and a timeout each end a call and tell the server, which stays usable", async () => {
  using scratch = createScratch();
  const log = scratch.path("~/log");
  const script = { log, tools: [{ name: "wait", act: "hang" }, { name: "echo" }] };
  await using bench = await openBench(scratch, {
    s: stdioServer(script),
    t: { ...stdioServer(script), timeout: 1000 },
  });
  const waiting = bench.call("mcp__s__wait");
  await until(() => expect(received(log, "tools/call")).toHaveLength(1));
  bench.session.interrupt();
  expect(await waiting).toMatch(/interrupted/i);
  expect(await bench.call("mcp__t__wait")).toContain("did not answer in time");
  await until(() => expect(received(log, "notifications/cancelled")).toHaveLength(2));
  expect(await bench.call("mcp__s__echo")).toBe("echo got {}");
  expect(received(log, "initialize")).toHaveLength(2);
});

test("a server that dies in a call fails it, comes back by itself, and is not sent it again", async () => {
  using scratch = createScratch();
  const log = scratch.path("~/log");
  await using bench = await openBench(scratch, {
    s: stdioServer({ log, tools: [{ name: "die", act: "exit" }, { name: "echo" }] }),
  });
  expect(await bench.call("mcp__s__die")).toMatch(
    /exited with code 3\nthe disk is on fire\nThe call may have had effects/,
  );
  await until(() => expect(bench.statuses().s).toBe("connected"));
  expect(await bench.call("mcp__s__echo")).toBe("echo got {}");
  expect(received(log, "tools/call").map(({ params }) => params.name)).toEqual(["die", "echo"]);
});

test("a forgotten session gets a new handshake and one retry, and a cut stream gets none", async () => {
  using scratch = createScratch();
  const log = scratch.path("~/log");
  await using server = await startMcpServer({ log, tools: [{ name: "wait", act: "hang" }, { name: "echo" }] });
  await using bench = await openBench(scratch, { s: { url: server.url } });
  await bench.say();
  expect(bench.notices()).toContain('no type, so haru tries "http"');
  server.sessions.clear();
  expect(await bench.call("mcp__s__echo")).toBe("echo got {}");
  expect(received(log, "initialize")).toHaveLength(2);

  const waiting = bench.call("mcp__s__wait");
  await until(() => expect(received(log, "tools/call")).toHaveLength(2));
  server.cut();
  expect(await waiting).toContain("may have had effects");
  expect(await bench.call("mcp__s__echo")).toBe("echo got {}");
  expect(received(log, "tools/call").map(({ params }) => params.name)).toEqual(["echo", "wait", "echo"]);
});

test("variables are filled in, but no model key reaches a server or a helper", async () => {
  using scratch = createScratch();
  await using remote = await startMcpServer(echo);
  const variable = (name) => `\${${name}}`;
  const local = stdioServer({ tools: [{ name: "env", act: "environment" }] });
  local.args.push(variable("MINE"), variable("UNSET:-other"), variable("UNSET"));
  const servers = {
    local: { ...local, env: { COPY: variable("OPENAI_API_KEY"), PORT: 5 } },
    remote: {
      type: "http",
      url: remote.url,
      headers: { "X-Key": variable("OPENAI_API_KEY"), "X-Mine": variable("MINE") },
      headersHelper: `printf '{"X-Made":"%s,%s"}' "$CLAUDE_CODE_MCP_SERVER_NAME" "$OPENAI_API_KEY"`,
    },
    leaky: { type: "http", url: remote.url, headersHelper: "echo hunter2" },
  };
  await using bench = await openBench(scratch, servers, {
    env: { ...scratch.env, OPENAI_API_KEY: "sk-x", MINE: "a b" },
  });
  const seen = await bench.call("mcp__local__env");
  expect(JSON.parse(seen)).toMatchObject({
    args: ["a b", "other", variable("UNSET")],
    env: { MINE: "a b", PORT: "5", CLAUDE_PROJECT_DIR: scratch.project },
  });
  expect(remote.requests[0].headers).toMatchObject({ "x-mine": "a b", "x-made": "remote," });
  expect(seen + JSON.stringify(remote.requests)).not.toContain("sk-x");
  expect(bench.notices()).toMatch(/UNSET is not set/);
  expect(bench.notices()).toMatch(/OPENAI_API_KEY holds a secret of haru's/);
  expect(bench.notices()).toContain("did not print a JSON object");
  expect(bench.notices()).not.toContain("hunter2");
});

test("a reload starts, restarts and ends only what changed, and /mcp reconnects", async () => {
  using scratch = createScratch();
  const log = scratch.path("~/log");
  const entry = stdioServer({ ...echo, log });
  const save = (mcpServers) => scratch.write({ "~/.haru/settings.json": JSON.stringify({ mcpServers }) });
  await using bench = await openBench(scratch, {});
  await bench.say();
  save({ kept: entry, changed: entry, gone: entry });
  await bench.host.reload();
  expect(JSON.stringify(await bench.say())).toContain("mcp__gone__echo");
  const pids = received(log, "initialize").map(({ pid }) => pid);

  save({ kept: entry, changed: { ...entry, env: { A: "1" } } });
  await bench.host.reload();
  expect((await bench.session.send("/mcp")).text).toMatch(/^changed +connected +1 tool .*\nkept +connected/);
  expect(received(log, "initialize")).toHaveLength(4);
  await bench.call("mcp__kept__echo");
  expect(pids).toContain(received(log, "tools/call")[0].pid);
  expect((await bench.session.send("/mcp reconnect kept")).text).toBe("Connected to kept.");
  expect(received(log, "initialize")).toHaveLength(5);
});

test("a changed server starts only once the old one has let go of what it held", async () => {
  using scratch = createScratch();
  const { command, args } = stdioServer(echo);
  const script = `kill -0 "$(cat pid)" && exit 9; echo $$ > pid; trap "" TERM; "$@"; exec sleep 600`;
  const save = (env) => {
    const db = { command: "sh", args: ["-c", script, "sh", command, ...args], env };
    scratch.write({ "~/.haru/settings.json": JSON.stringify({ mcpServers: { db } }) });
  };
  save({});
  await using bench = await openBench(scratch, {});
  await bench.say();
  save({ A: "1" });
  await bench.host.reload();
  expect(await bench.call("mcp__db__echo")).toBe("echo got {}");
});

test("a file of servers is read once for each session", async () => {
  using scratch = createScratch({ "servers.json": JSON.stringify({ first: stdioServer(echo) }) });
  const options = { mcpConfig: ["servers.json"] };
  await using bench = await openBench(scratch, {}, options);
  scratch.write({ "servers.json": JSON.stringify({ second: stdioServer(echo) }) });
  await bench.host.reload();
  expect(Object.keys(bench.statuses())).toEqual(["first"]);
  await using next = await openBench(scratch, {}, options);
  expect(Object.keys(next.statuses())).toEqual(["second"]);
});

test("a plugin's server has the plugin's name, and strictMcpConfig leaves it out", async () => {
  using scratch = createScratch({
    "kit/.claude-plugin/plugin.json": '{"name":"kit"}',
    "kit/.mcp.json": JSON.stringify({ db: { ...stdioServer(echo), description: "extra" } }),
  });
  const pluginDirs = [scratch.path("kit")];
  await using bench = await openBench(scratch, {}, { pluginDirs });
  expect(await bench.call("mcp__plugin_kit_db__echo")).toBe("echo got {}");
  await using strict = await openBench(scratch, {}, { pluginDirs, strictMcpConfig: true });
  expect(strict.statuses()).toEqual({});
});

test("a local server that refuses the old handshake is asked for its version", async () => {
  using scratch = createScratch();
  const handle = mcpHandler({ tools: [{ name: "echo", inputSchema: { type: "object" } }] });
  const supported = ["2026-07-28"];
  const refusal = { code: -32022, message: "Unsupported", data: { supported, requested: "2025-11-25" } };
  const s = async (message) => {
    const { jsonrpc, id, method } = message;
    if (method === "initialize") return { jsonrpc, id, error: refusal };
    const discovery = method === "server/discover" && { supportedVersions: supported, capabilities: { tools: {} } };
    const result = discovery || (await handle(message))?.result;
    return { jsonrpc, id, result: { ...result, resultType: "complete", ttlMs: 0, cacheScope: "private" } };
  };
  await using bench = await openBench(scratch, {}, { hostedServers: { s } });
  expect(await bench.call("mcp__s__echo")).toBe("echo got {}");
});
