import { chmodSync, existsSync, statSync } from "node:fs";
import { createScratch, startMcpServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { openBench } from "../test-session.ts";

const script = { needsLogin: true, tools: [{ name: "echo" }] };
const entryOf = (url) => ({ s: { type: "http", url, headers: { "X-Team": "private" } } });
const addressIn = (bench) => /Log in at (\S+)$/.exec(bench.notices())[1];
const redirectOf = async (address) => (await fetch(address, { redirect: "manual" })).headers.get("location");

async function loggedIn(scratch, server) {
  const ask = async () => [await redirectOf(addressIn(bench))];
  const bench = await openBench(scratch, entryOf(server.url), { ask });
  expect((await bench.session.send("/mcp login s")).text).toBe("Connected to s.");
  return bench;
}

test("connecting starts no login; /mcp login opens the browser, and only its own redirect counts", async () => {
  using scratch = createScratch({ browser: '#!/bin/sh\necho "$1" > "$HOME/opened"' });
  chmodSync(scratch.path("browser"), 0o755);
  await using server = await startMcpServer(script);
  const ask = async () => {
    const redirect = await redirectOf(addressIn(bench));
    expect((await fetch(redirect.replace("state=", "state=x"))).status).toBe(400);
    await fetch(redirect);
    return new Promise(() => {});
  };
  await using bench = await openBench(scratch, entryOf(server.url), {
    ask,
    env: { ...scratch.env, BROWSER: scratch.path("browser") },
  });
  await bench.say();
  expect(bench.notices()).toBe("The MCP server s needs a login: /mcp login s");
  expect(new Set(server.requests.map(({ path }) => path))).toEqual(new Set(["/mcp"]));
  expect(existsSync(scratch.path("~/opened"))).toBe(false);

  expect((await bench.session.send("/mcp login s")).text).toBe("Connected to s.");
  await expect.poll(() => scratch.read("~/opened").trim()).toBe(addressIn(bench));
  expect(await bench.call("CallTool", { name: "mcp__s__echo", input: {} })).toBe("echo got {}");
  expect(server.requests.filter(({ path, headers }) => path !== "/mcp" && headers["x-team"])).toEqual([]);
});

test("tokens are private, go to their own URL alone, and are gone after a logout", async () => {
  using scratch = createScratch();
  await using server = await startMcpServer(script);
  await using bench = await loggedIn(scratch, server);
  const [token] = server.accessTokens;
  const file = scratch.path("~/.haru/mcp-logins.json");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(bench.session.entries)).not.toContain(token);

  await using moved = await openBench(scratch, entryOf(`${server.url}/other`), {
    approve: undefined,
    allowedTools: ["Read"],
  });
  expect(await moved.call("Read", { file_path: file })).toMatch(/^Denied/);
  expect(moved.statuses().s).toBe("needs-auth");

  await bench.session.send("/mcp logout s");
  expect(bench.statuses().s).toBe("needs-auth");
  expect(scratch.read(file)).not.toContain(token);
});

test("sessions share one refresh, and a revoked login asks for a new one", async () => {
  using scratch = createScratch();
  await using server = await startMcpServer(script);
  await using first = await loggedIn(scratch, server);
  await using second = await openBench(scratch, entryOf(server.url));
  await second.say();
  server.accessTokens.clear();
  const { signal } = new AbortController();
  const calls = [first, second, first, second].map(({ host }) => host.mcp.call("s", "echo", {}, signal));
  expect(await Promise.all(calls)).toEqual(Array(4).fill("echo got {}"));
  expect(server.requests.filter(({ body }) => body.includes("grant_type=refresh_token"))).toHaveLength(1);

  server.accessTokens.clear();
  server.refreshTokens.clear();
  expect(await second.call("mcp__s__echo")).toContain("needs a login");
});

test("a refused Authorization header is a failure, not a call to log in", async () => {
  using scratch = createScratch();
  await using server = await startMcpServer(script);
  await using bench = await openBench(scratch, {
    s: { type: "http", url: server.url, headers: { Authorization: "Bearer old" } },
  });
  await bench.say();
  expect(bench.notices()).toContain("refused the credentials in its entry");
});
