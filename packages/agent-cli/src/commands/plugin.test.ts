// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are plugins' placeholders
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { createScratch, finished, runHaru, spawnHaru, startModelServer, startTerminal } from "@haru/testkit";
import { expect, test } from "vitest";

const SERVER = `
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "db", version: "1" } },
    "tools/list": { tools: [{ name: "count", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "7 letters in " + process.env.BOX }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "Unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});`;

async function withShop(more = []) {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "cat ${CLAUDE_PLUGIN_ROOT}/note.txt" }] }] };
  const db = { command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/db.cjs"], env: { BOX: "${user_config.box}" } };
  const userConfig = { box: { type: "string", title: "Which box", required: true, sensitive: true } };
  const plugins = [
    ...more,
    { name: "mail", source: "./mail", description: "Sorts letters" },
    { name: "plain", source: "./plain" },
  ];
  const scratch = createScratch({
    "~/shop/.claude-plugin/marketplace.json": JSON.stringify({ name: "shop", plugins }),
    "~/shop/plain/SKILL.md": "Be plain.",
    "~/shop/mail/.claude-plugin/plugin.json": JSON.stringify({ name: "mail", version: "1.0.0", userConfig }),
    "~/shop/mail/skills/sort/SKILL.md": "---\ndescription: Sorts mail\n---\nSort by sender.",
    "~/shop/mail/commands/send.md": "Send it to $ARGUMENTS.",
    "~/shop/mail/agents/clerk.md": "---\nname: clerk\ndescription: Files mail\n---\nYou are a clerk.",
    "~/shop/mail/hooks/hooks.json": JSON.stringify({ hooks }),
    "~/shop/mail/note.txt": "The post is in.",
    "~/shop/mail/.mcp.json": JSON.stringify({ db }),
    "~/shop/mail/db.cjs": SERVER,
    "~/shop/mail/bin/stamp": "#!/bin/sh\necho stamped twice\n",
  });
  chmodSync(scratch.path("~/shop/mail/bin/stamp"), 0o755);
  expect(await runHaru(scratch, ["plugin", "marketplace", "add", "../home/shop"])).toMatchObject({ code: 0 });
  return scratch;
}

const installed = async (scratch) => JSON.parse((await runHaru(scratch, ["plugins", "list", "--json"])).stdout);

test("an installed plugin's command, skill, agent, hook, server and program all work", async () => {
  using scratch = await withShop();
  const refused = await runHaru(scratch, ["plugin", "install", "mail@shop"]);
  expect(refused).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/-y.*\nhook .*\nserver db.*\n.*stamp/),
  });
  const agreed = await runHaru(scratch, ["plugin", "install", "mail@shop", "-y", "--config", "box=the tray"]);
  expect(agreed).toMatchObject({ code: 0, stderr: "Copying mail@shop\n" });

  await using server = await startModelServer([
    { calls: [{ name: "Skill", input: { skill: "mail:sort" } }] },
    { calls: [{ name: "mcp__plugin_mail_db__count", input: {} }] },
    { calls: [{ name: "Bash", input: { command: "stamp" } }] },
    { calls: [{ name: "Agent", input: { subagent_type: "mail:clerk", description: "File", prompt: "File it" } }] },
    { text: "Filed." },
    { text: "Done." },
  ]);
  const args = ["-p", "/mail:send Mina", "--permission-mode", "bypassPermissions"];
  expect(await runHaru(scratch, args, { env: server.env })).toMatchObject({ code: 0, stdout: "Done.\n" });
  expect(server.violations).toEqual([]);
  expect(server.requests[4].text).toContain("You are a clerk.");
  for (const seen of [
    "The post is in.",
    "Send it to Mina.",
    "Sort by sender.",
    "7 letters in the tray",
    "stamped twice",
  ]) {
    expect(server.requests[5].text).toContain(seen);
  }
});

test.each([["frobnicate"], ["install"], ["list --strict"], ["install x --scope all"], ["list --wat"], ["disable"]])(
  "plugin %s is bad usage",
  async (line) => {
    using scratch = createScratch();
    expect(await runHaru(scratch, ["plugin", ...line.split(" ")])).toMatchObject({ code: 2, stdout: "" });
  },
);

test("installs at the same time lose nothing and share one copy", async () => {
  using scratch = await withShop();
  const runs = ["mail", "plain", "mail", "plain"].map((name) => runHaru(scratch, ["plugin", "install", name, "-y"]));
  expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect((await installed(scratch)).map(({ id }) => id).sort()).toEqual(["mail@shop", "plain@shop"]);
  expect(readdirSync(scratch.path("~/.haru/plugins/cache/shop/mail"))).toEqual(["1.0.0"]);
});

test.each([
  ["SIGKILL", null],
  ["SIGINT", 130],
])("%s in the middle of a fetch ends git, and installs nothing", async (signal, code) => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/slow.git`;
  using scratch = await withShop([{ name: "slow", source: { source: "url", url } }]);
  const child = spawnHaru(scratch, ["plugin", "install", "slow"]);
  const ended = finished(child);
  const [request] = await once(server, "request");
  const hungUp = new Promise((resolve) => request.socket.on("close", resolve));
  child.kill(signal);
  await hungUp;
  server.close();
  expect(await ended).toMatchObject({ code, stderr: `Fetching ${url}\n` });
  expect(await installed(scratch)).toEqual([]);
  expect(await runHaru(scratch, ["plugin", "install", "plain"])).toMatchObject({ code: 0 });
});

test("git does not ask for a password on the terminal", async () => {
  const server = createServer((_, response) => response.writeHead(401, { "www-authenticate": "Basic" }).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  using scratch = createScratch();
  await using terminal = startTerminal(scratch, [
    "plugin",
    "marketplace",
    "add",
    `http://127.0.0.1:${server.address().port}/x`,
  ]);
  expect(await terminal.exited).toBe(1);
  server.close();
  expect(terminal.screen()).toContain("could not read Username");
});

test("a terminal is asked, and does not show a secret", async () => {
  using scratch = await withShop();
  await using terminal = startTerminal(scratch, ["plugin", "install", "mail"]);
  await terminal.waitFor(/server db.*no or yes\?/s);
  terminal.type("y\r");
  await terminal.waitFor("Which box");
  terminal.type("hush\r");
  expect(await terminal.exited).toBe(0);
  expect(terminal.raw()).not.toContain("hush");
  expect(scratch.read("~/.haru/credentials.json")).toContain('"box": "hush"');
});

test("the browser searches a long list, shows details, and installs at once", async () => {
  const many = Array.from({ length: 284 }, (_, index) => ({ name: `tool-${index}`, source: "./plain" }));
  using scratch = await withShop(many);
  await using server = await startModelServer([{ text: "Sent." }]);
  await using terminal = startTerminal(scratch, ["/plugin"], { env: server.env });
  const press = async (keys, expected) => {
    terminal.type(keys);
    await terminal.waitFor(expected);
  };
  await terminal.waitFor("tool-0");
  await press("letters", (screen) => screen.includes("mail") && !screen.includes("tool-0"));
  await press("\r", /Commands: send.*Install for this project/s);
  await press("\r", /with your rights.*server db/s);
  expect(existsSync(scratch.path("~/.haru/plugins/cache"))).toBe(false);
  await press("\x1b[B", /❯ .*Yes/);
  await press("\r", "Which box");
  await press("hush", (screen) => /[•*]{4}/.test(screen));
  await press("\r", "Installed mail@shop 1.0.0.");
  await press("/mail:send Mina", "/mail:send Mina");
  await press("\r", "Sent.");
  expect(server.requests[0].text).toContain("Send it to Mina.");
  await press("/plugin ", "/plugin");
  await press("\r", /✓ mail +enabled/);
  expect(server.violations).toEqual([]);
});
