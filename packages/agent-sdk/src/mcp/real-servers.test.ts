import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { createScratch } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { openBench } from "./test-session.ts";

const main = (name) =>
  fileURLToPath(new URL(`../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, import.meta.url));
// It would listen on every interface.
const LOOPBACK = `const { Server } = require("node:net"), { listen } = Server.prototype;
Server.prototype.listen = function (port, ...rest) { return listen.call(this, port, "127.0.0.1", ...rest); };`;

async function everything(type, scratch) {
  if (type === "stdio") return { entry: { command: "node", args: [main("everything")] }, [Symbol.dispose]() {} };
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  scratch.write({ "~/loopback.cjs": LOOPBACK });
  const args = ["-r", scratch.path("~/loopback.cjs"), main("everything"), type === "sse" ? "sse" : "streamableHttp"];
  let child: ChildProcess;
  const start = async () => {
    child = spawn("node", args, { env: { ...scratch.env, PORT: String(port) }, stdio: "ignore" });
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 20_000 });
  };
  await start();
  return {
    entry: { type, url: `http://127.0.0.1:${port}/${type === "sse" ? "sse" : "mcp"}` },
    restart: () => child.kill("SIGKILL") && once(child, "exit").then(start),
    [Symbol.dispose]: () => child.kill("SIGKILL"),
  };
}

test.each(["stdio", "http", "sse"])("server-everything over %s", { timeout: 90_000 }, async (type) => {
  using scratch = createScratch();
  using server = await everything(type, scratch);
  const questions = [];
  const ask = async (question) => (questions.push(question) === 1 ? ["Ada"] : []);
  await using bench = await openBench(scratch, { e: server.entry }, { ask });
  const call = (name, input) => bench.call(`mcp__e__${name}`, input);

  expect(await call("get-sum", { a: 2, b: 3 })).toContain("is 5");
  expect(bench.notices()).toBe("");
  await call("get-tiny-image");
  expect(bench.requests.at(-1).messages.at(-1).content[1]).toMatchObject({ type: "image", mediaType: "image/png" });
  expect(Object.keys(JSON.parse(await call("get-structured-content", { location: "Chicago" })))).toContain("humidity");
  expect(await call("get-resource-links", { count: 1 })).toContain("[Resource demo://");
  expect(await call("get-roots-list")).toContain(`file://${scratch.project}`);
  await call("trigger-long-running-operation", { duration: 0.2, steps: 2 });
  expect(bench.events).toContainEqual(expect.objectContaining({ type: "tool_output", text: "1/2\n" }));
  expect(await call("trigger-elicitation-request")).toContain("Name: Ada");
  expect(questions[0].title).toBe("The MCP server e asks:");

  expect(JSON.stringify(await bench.say('/mcp__e__args-prompt "New York" NY'))).toContain("weather in New York, NY");
  expect(JSON.stringify((await bench.session.send("/mcp__e__args-prompt")).end)).toContain("<city> [state]");
  const { name } = bench.session.mentions.find((mention) => mention.name.endsWith("architecture.md"));
  expect(JSON.stringify(await bench.say(`read @${name}`))).toContain(`[Resource ${name.slice(2)}]`);

  await server.restart?.();
  expect(await call("echo", { message: "값" })).toBe("Echo: 값");
});

test("server-filesystem works in the session's folders, and /undo takes its write back", async () => {
  using scratch = createScratch({ "a.txt": "old" });
  await using bench = await openBench(scratch, {
    fs: { command: "node", args: [main("filesystem"), scratch.project] },
  });
  const path = scratch.path("a.txt");
  expect(await bench.call("mcp__fs__read_text_file", { path })).toBe("old");
  await bench.call("mcp__fs__write_file", { path, content: "new" });
  expect(scratch.read("a.txt")).toBe("new");
  await bench.session.send("/undo");
  expect(scratch.read("a.txt")).toBe("old");
});
