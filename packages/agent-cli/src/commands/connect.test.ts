import { once } from "node:events";
import { chmodSync, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { createScratch, runHaru, startModelServer, startTerminal } from "@haru/testkit";
import { expect, test } from "vitest";

const TOKEN = "ghp_onlyForThisTest";
const SETTINGS = "~/.haru/settings.json";
const CREDENTIALS = "~/.haru/credentials.json";

async function withGitHub(files = {}) {
  const scratch = createScratch(files);
  const state = { token: TOKEN, requests: 0 };
  const server = createServer((request, response) => {
    state.requests++;
    const isKnown = request.headers.authorization?.endsWith(state.token);
    response.writeHead(isKnown ? 200 : 401, { "content-type": "application/json" }).end(isKnown ? "[]" : "{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const haru = (args, options) => runHaru(scratch, args.split(" "), options);
  return {
    ...scratch,
    url,
    state,
    haru,
    connect: (account = "") => haru(`connect github ${account}`.trim(), { stdin: `\ufeff${TOKEN}\r\n${url}` }),
    [Symbol.dispose]() {
      server.close().closeAllConnections();
      scratch[Symbol.dispose]();
    },
  };
}

test("accounts are connected from a pipe, listed, and removed with their secrets", async () => {
  using home = await withGitHub();
  const { haru, connect } = home;
  const connected = await connect("work");
  expect(connected.code).toBe(0);
  expect(connected.stdout + connected.stderr + home.read(SETTINGS)).not.toContain(TOKEN);
  expect(statSync(home.path(CREDENTIALS)).mode & 0o777).toBe(0o600);
  await connect("Work");
  await connect("개인");
  expect((await haru("connect")).stdout).toMatch(/^github +✓ work, 개인 +notifications$/m);
  expect((await haru("connect", { env: { TELEGRAM_BOT_TOKEN: "1:a" } })).stdout).toMatch(/^telegram +✓/m);

  expect(await haru("connect github --remove")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("work, 개인"),
  });
  await haru("connect GitHub WORK --remove");
  expect(Object.keys(JSON.parse(home.read(CREDENTIALS)).connections)).toEqual(["github/개인"]);
  await haru("connect github --remove");
  expect(home.read(CREDENTIALS)).not.toContain(TOKEN);
});

test.each([
  ["connect constructor", "There is no such service"],
  ["connect github a/b", "one short word"],
  ["connect github", "The input ended"],
  ["connect mail --remove", "mail is not connected"],
])("haru %s is refused, and saves nothing", async (args, cause) => {
  using scratch = createScratch();
  expect(await runHaru(scratch, args.split(" "))).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(scratch.path(SETTINGS))).toBe(false);
});

test("disconnecting a chat deletes the service's copy of its token too", async () => {
  const service = { TELEGRAM_BOT_TOKEN: "1:old", OPENAI_API_KEY: "sk-kept" };
  using scratch = createScratch({
    [SETTINGS]: JSON.stringify({ connections: { telegram: {} } }),
    [CREDENTIALS]: JSON.stringify({ version: 1, keys: {}, service }),
  });
  await runHaru(scratch, ["connect", "telegram", "--remove"]);
  expect(JSON.parse(scratch.read(CREDENTIALS)).service).toEqual({ OPENAI_API_KEY: "sk-kept" });
});

test("removing the briefing stops it, and a schedule that needs a removed service is named", async () => {
  using home = await withGitHub();
  await home.connect();
  await home.haru("connect briefing", { stdin: "\n\n" });
  await home.haru("schedule add news --cron @daily --skill github");
  expect((await home.haru("connect github --remove")).stdout).toContain("haru schedule remove news");
  expect(home.read("~/.haru/schedules.yaml")).toContain("briefing");
  await home.haru("connect briefing --remove");
  expect(home.read("~/.haru/schedules.yaml")).toMatch(/^(?!.*briefing).*id: news/s);
});

test("a terminal never shows a secret, even for the Up key, and Ctrl+C saves nothing", async () => {
  using home = await withGitHub();
  let output = "";
  const begin = async () => {
    const terminal = startTerminal(home, ["connect", "github"], { onOutput: (text) => (output += text) });
    await terminal.waitFor("(hidden) >");
    terminal.type(`${TOKEN}\r`);
    await terminal.waitFor(/API address.*\] >/s);
    return terminal;
  };
  await using stopped = await begin();
  stopped.type("\x1b[Ahalf\x03");
  expect(await stopped.exited).toBe(130);
  expect([existsSync(home.path(SETTINGS)), existsSync(home.path(CREDENTIALS))]).toEqual([false, false]);

  await using finished = await begin();
  finished.type(`${home.url}x\x7f\r`);
  expect(await finished.exited).toBe(0);
  expect(finished.screen()).toContain(`> ${home.url}\n`);
  expect(output).not.toContain(TOKEN);
});

test("a service's skill says to connect it, is built in once it is, and is never tested on the account", async () => {
  using home = await withGitHub({
    "~/.haru/skills/mine/skill.yaml": "id: github\ndescription: Mine\nruntime: typescript\n",
    "~/.haru/skills/mine/main.ts": "export function run() {}",
  });
  const { haru } = home;
  await using model = await startModelServer([]);
  expect((await haru("skill run mail")).stderr).toContain("mail is not connected. Run: haru connect mail");
  const typed = await haru("-p /weigh-in", { env: model.env });
  expect(typed.stdout + typed.stderr).toContain("Run: haru connect meals");
  expect((await haru("skill new stripe")).stderr).toContain("built-in");
  expect((await haru("skill validate github")).code).toBe(0);

  expect((await home.connect()).stderr).toContain("To keep yours, add override: true");
  expect((await haru("skill validate github")).stdout).toContain("is a built-in skill");
  await haru("skill remove github -y");
  expect((await haru("skill list")).stdout).toMatch(/^github +built-in/m);
  const before = home.state.requests;
  expect((await haru("skill test github")).stderr).toContain("has no test");
  expect([home.state.requests, model.requests]).toEqual([before, []]);
});

test("haru doctor passes a sound home, and names each thing that then breaks", async () => {
  using home = await withGitHub();
  await using model = await startModelServer([]);
  await home.connect();
  expect(await home.haru("doctor", { env: model.env })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Model +127.* answers.*✓ +Secret files.*✓ +github.*✓ +Time zone.*✓ +Service/s),
  });

  home.state.token = "ghp_rotated";
  home.write({
    "~/.haru/skills/x/.env": "A=1",
    "~/.haru/schedules.yaml": "schedules:\n- {id: late, cron: never, prompt: hi}",
  });
  chmodSync(home.path("~/.haru/skills/x/.env"), 0o644);
  const { code, stdout } = await home.haru("doctor");
  expect(code).toBe(1);
  expect(stdout).toMatch(/✗ +Model.*✓ +bash.*chmod 600 \S+\.env.*✗ +github.*✗ +Schedules.*late.*! +Service/s);

  home.write({ [SETTINGS]: "{,}" });
  expect((await home.haru("doctor")).stdout).toMatch(/✗ +Settings +\S+settings.json:1.*Secret files/s);
});

test("a workflow, a schedule and the model are each told to connect the service of a skill that is not there", async () => {
  using scratch = createScratch({
    "~/.haru/workflows/needed.yaml": "steps: [weigh-in]",
    "~/.haru/workflows/spare.yaml": "steps: [{ skill: meals, optional: true }]",
  });
  const calls = [{ name: "RunSkill", input: { id: "meals" } }];
  await using model = await startModelServer([{ calls }, { text: "ok" }]);
  for (const args of ["workflow run needed", "workflow run spare", "schedule add m --cron @daily --skill meals"]) {
    const { stdout, stderr } = await runHaru(scratch, args.split(" "));
    expect(stdout + stderr, args).toContain("Run: haru connect meals");
  }
  await runHaru(scratch, ["-p", "how is it going"], { env: model.env });
  expect(model.requests[1].text).toContain("Run: haru connect meals");
});
