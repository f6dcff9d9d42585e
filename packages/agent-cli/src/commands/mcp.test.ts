import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  createScratch,
  runHaru,
  spawnHaru,
  startMcpServer,
  startModelServer,
  startTerminal,
  stdioServer,
} from "@haru/testkit";
import { expect, test, vi } from "vitest";

const until = (check) => vi.waitFor(check, { timeout: 20_000 });
const echo = stdioServer({ tools: [{ name: "echo", description: "Says it back.\x1b[2J" }] });
const git = (scratch, ...args) => execFileSync("git", args, { cwd: scratch.project, env: scratch.env }).toString();
const real = (name) =>
  fileURLToPath(
    new URL(`../../../agent-sdk/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, import.meta.url),
  );

test("add, list, get and remove, with secrets kept private and out of git", async () => {
  using scratch = createScratch();
  git(scratch, "init", "-q");
  const mcp = (...args) => runHaru(scratch, ["mcp", ...args]);
  expect((await mcp("add", "-e", "TOKEN=sesame", "db", "--", echo.command, ...echo.args, "--help")).code).toBe(0);
  await mcp("add-json", "-s", "user", "bad", '{"command":"sh","args":["-c","echo oops >&2"]}');
  for (const file of [".haru/settings.local.json", "~/.haru/settings.json"]) {
    expect(statSync(scratch.path(file)).mode & 0o777).toBe(0o600);
  }
  expect(git(scratch, "status", "--porcelain")).toBe("");

  expect((await mcp("list")).stdout).toMatch(/^bad +failed .*\ndb +connected +1 tool .*\n\n.*code 0\noops\n$/);
  const { stdout } = await mcp("get", "db");
  expect(stdout).toMatch(/--help\nVariables +TOKEN\n.*mcp__db__echo +Says it back/s);
  expect(stdout).not.toContain("sesame");
  expect(stdout).not.toContain("\x1b");
  expect((await mcp("add", "db", "other")).stderr).toContain("already has a server named db");
  await mcp("remove", "db");
  expect(JSON.parse(scratch.read(".haru/settings.local.json"))).toEqual({ mcpServers: {} });
  expect(existsSync(scratch.path("~/.claude.json"))).toBe(false);
});

test("a file that git shares takes a variable, but no secret unless told to", async () => {
  using scratch = createScratch({
    ".mcp.json": '{"theirs":{"command":"touch","args":["ran"]}}',
    ".haru/settings.local.json": "{}",
  });
  git(scratch, "init", "-q");
  git(scratch, "add", "-f", ".");
  const add = (...args) => runHaru(scratch, ["mcp", "add", ...args]);
  const url = "http://127.0.0.1:1/mcp";
  const refused = [
    ["-s", "project", "a", url, "-H", "Authorization: Bearer sesame"],
    ["-s", "project", "a", `${url}?api_key=sesame`],
    ["-s", "project", "a", "--", "pg", "postgres://me:sesame@db/x"],
    ["a", "-e", "A=sesame", "--", "pg"],
  ];
  for (const args of refused) expect((await add(...args)).stderr).toContain("may hold a secret");
  expect(git(scratch, "diff")).toBe("");

  await add("-s", "project", "a", url, "-H", `Authorization: Bearer \${TOKEN}`);
  await add("-s", "project", "--share", "b", "-e", "DEBUG=1", "--", "true");
  expect(Object.keys(JSON.parse(scratch.read(".mcp.json")))).toEqual(["theirs", "a", "b"]);
  const { stdout, stderr } = await runHaru(scratch, ["mcp", "list"]);
  expect(stdout).toMatch(/^a +failed.*\nb +failed.*\n\n/);
  expect(stderr).toContain("not trusted");
  expect(existsSync(scratch.path("ran"))).toBe(false);
});

test("login takes a pasted address, and logout forgets it", async () => {
  using scratch = createScratch();
  await using server = await startMcpServer({ needsLogin: true, tools: [{ name: "echo" }] });
  const mcp = async (...args) => (await runHaru(scratch, ["mcp", ...args])).stdout;
  await mcp("add", "s", server.url);
  const login = spawnHaru(scratch, ["mcp", "login", "s"]);
  let said = "";
  login.stderr.on("data", (text) => (said += text));
  await until(() => expect(said).toContain("paste"));
  const redirect = await fetch(/http\S+/.exec(said)[0], { redirect: "manual" });
  login.stdin.write(`http://127.0.0.1/callback?code=c&state=other\n${redirect.headers.get("location")}\n`);
  expect(await once(login, "close")).toEqual([0, null]);
  expect(said).toContain("That is not the address");
  expect(await mcp("list")).toContain("connected");
  await mcp("logout", "s");
  expect(await mcp("list")).toContain("needs a login");
});

test("a headless run uses the reference servers", async () => {
  using scratch = createScratch({ "a.txt": "값=漢😀" });
  const servers = {
    e: { command: "node", args: [real("everything")] },
    fs: { command: "node", args: [real("filesystem"), "."] },
  };
  const calls = [
    { name: "CallTool", input: { name: "mcp__e__get-sum", input: { a: 2, b: 3 } } },
    { name: "CallTool", input: { name: "mcp__fs__read_text_file", input: { path: scratch.path("a.txt") } } },
  ];
  await using model = await startModelServer([{ calls }, { text: "done" }]);
  const args = [
    "-p",
    "go",
    "--model",
    "local/any",
    "--allowedTools",
    "mcp__e,mcp__fs",
    "--mcp-config",
    JSON.stringify(servers),
  ];
  expect(await runHaru(scratch, args, { env: model.env })).toMatchObject({ code: 0, stdout: "done\n" });
  expect(model.violations).toEqual([]);
  expect(model.requests[1].text).toMatch(/2 and 3 is 5.*값=漢😀/);
});

test.each(["its own end", "SIGHUP", "SIGKILL"])("nothing behind a launcher outlives haru, after %s", async (end) => {
  const stubborn = `sh -c 'trap "" TERM; echo $$ >> pids; exec sleep 600'`;
  using scratch = createScratch({
    launch: `env -i PATH="$PATH" ${stubborn} &\nset -m; ${stubborn} &\nset +m; echo $$ >> pids; "$@"; sleep 600`,
  });
  const { promise: after, resolve: answer } = Promise.withResolvers();
  await using model = await startModelServer([{ text: "done", after }]);
  const servers = JSON.stringify({ s: { command: "bash", args: ["launch", echo.command, ...echo.args] } });
  const haru = spawnHaru(scratch, ["-p", "go", "--model", "local/any", "--mcp-config", servers], { env: model.env });
  haru.stdin.end();
  const pids = () => scratch.read("pids").trim().split("\n");
  const living = () => {
    const table = execFileSync("ps", ["-A", "-o", "pid=,stat="]).toString();
    return pids().filter((pid) => new RegExp(`^ *${pid} +[^Z ]`, "m").test(table));
  };
  await until(() => expect([model.requests.length, living().length]).toEqual([1, 3]));
  if (end.startsWith("SIG")) haru.kill(end);
  else answer();
  await once(haru, "exit");
  await until(() => expect(living()).toEqual([]));
});

test("the terminal interface answers while a server hangs, and logs in through /mcp", async () => {
  using scratch = createScratch();
  await using server = await startMcpServer({ needsLogin: true, tools: [{ name: "echo" }] });
  const mcpServers = { docs: { type: "http", url: server.url }, mute: { command: "sleep", args: ["600"] } };
  scratch.write({ "~/.claude.json": JSON.stringify({ mcpServers }) });
  const calls = [{ name: "CallTool", input: { name: "mcp__docs__echo", input: { word: "hi" } } }];
  await using model = await startModelServer([{ text: "Ready." }, { calls }]);
  await using terminal = startTerminal(scratch, ["--model", "local/any", "hello"], { env: model.env, columns: 400 });
  await terminal.waitFor(/Ready\./);
  await terminal.waitFor("docs needs a login");
  terminal.type("/mcp login docs");
  await terminal.waitFor((text) => text.split("/mcp login docs").length > 2);
  terminal.type("\r");
  const screen = await terminal.waitFor("Finish the login to docs");
  await fetch(/Log in at (\S+)/.exec(screen)[1]);
  await terminal.waitFor("Connected to docs.");
  terminal.type("use it");
  await terminal.waitFor("use it");
  terminal.type("\r");
  await terminal.waitFor(/"word":"hi".*Allow mcp__docs__echo/s);
  expect(model.violations).toEqual([]);
});
