import { once } from "node:events";
import { globSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { lacksMailServers } from "../packages/testkit/src/index.ts";
import { openFixture } from "./fixture/open.ts";
import { askEndpoint } from "./fixture/services.ts";
import { FIXTURES } from "./fixture/storage.ts";

const fixtures = readdirSync(FIXTURES).filter((name) => name.startsWith("home-"));
const skill = (id, args = {}) => ["skill", "run", id, "--args", JSON.stringify(args)];
const resume = (name, prompt) => ["-p", prompt, "--resume", name];
const DONE = { text: "Done." };

async function open(...args) {
  const home = await openFixture(...args);
  onTestFinished(() => home[Symbol.asyncDispose]());
  const haru = async (...args) => {
    const { code, stdout, stderr } = await home.run(...args);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  return { ...home, haru, lastRequest: () => home.model.requests.at(-1) };
}

test("there is a fixture", () => expect(fixtures).toContain("home-0.1.0"));

describe.each(fixtures)("%s", (fixture) => {
  test("a compacted and rewound session resumes with its reasoning, and its edits are undone", async () => {
    const { haru, scratch, lastRequest } = await open(fixture, [DONE]);
    await haru(resume("coding", "Go on"));
    const { text, headers } = lastRequest();
    expect(text).toMatch(/holds one greeting.*Translate the greeting.*"thinking":"Both are done.".*Go on/s);
    expect(text).not.toContain("The poem is written");
    expect(headers["x-api-key"]).toBe("dummy-anthropic-key");

    await haru(resume("coding", "/undo"));
    expect([scratch.read("~/project/greeting.txt"), scratch.read("~/project/old.txt")]).toEqual([
      "hello\r\n",
      "오래된 파일\n",
    ]);
    expect(await haru(resume("coding", "/cost"))).toMatch(/general-purpose agent.*summary/s);
  });

  test.each([
    ["openai", "responses", 'encrypted_content":'],
    ["google", "gemini", "thoughtSignature"],
    ["local", "chat", "tool_calls"],
  ])("a session with %s resumes on its own model", async (name, protocol, ownForm) => {
    const { haru, lastRequest } = await open(fixture, [DONE]);
    await haru([...resume(name, "Go on"), "--tools", "Glob"]);
    expect(lastRequest().protocol).toBe(protocol);
    expect(lastRequest().text).toContain("Working directory: /home/user/project");
    expect(lastRequest().text).toMatch(new RegExp(`${ownForm}.*greeting.txt.*Found by ${name}`, "s"));
  });

  test("trust, approvals, kept answers and a skill's history, memory and variable hold", async () => {
    const calls = [
      { name: "Bash", input: { command: "printenv TRUSTED_WORD" } },
      { name: "RunSkill", input: { id: "water", args: { plant: "mint" }, more: true } },
    ];
    const { haru, lastRequest } = await open(fixture, [{ calls }, DONE]);
    await haru(["-p", "Go"]);
    expect(lastRequest().text).toContain("juniper");
    expect(lastRequest().text).toContain(
      "Watering 3: mint in the south bed, after [basil,fern], with DUMMY-GARDEN-TOKEN",
    );
  });

  test("a plugin keeps its options, and an MCP server its login", async () => {
    const { haru, scratch, services, lastRequest } = await open(fixture, [DONE]);
    services.mcp.refreshTokens.add(/"refresh_token": "(.+)"/.exec(scratch.read("~/.haru/mcp-logins.json"))[1]);
    expect(await haru(["mcp", "list"])).toMatch(/docs.*connected/);
    expect(await haru(["plugin", "list", "--available"])).toContain("polish");
    await haru(["-p", "/polish:shine"]);
    expect(lastRequest().text).toContain("in a breezy tone");
  });

  test("search finds each kind of memory, and a promotion can be reverted", async () => {
    const { haru, scratch } = await open(fixture);
    const words = ["tulip", "coffee", "Thursdays", "Mapo", "flower", "현관", "bibimbap", "tomatoes"];
    const hits = JSON.parse(await haru(["memory", "search", "--json", "--limit", "20", ...words]));
    expect(words.filter((word) => !hits.some(({ text }) => text.includes(word)))).toEqual([]);
    await haru(["memory", "revert"]);
    expect(await haru(["memory", "search", "Mapo"])).not.toContain("Moves to Mapo");
    expect(scratch.read("~/.haru/memory/profile.md")).toContain("coffee");
  });

  test("lists keep their numbers and dates, and a stopped workflow goes on", async () => {
    const { haru } = await open(fixture);
    expect(await haru(skill("todo-list"))).toMatch(/#1 renew the passport.*2026-06-20 15:00/);
    expect(await haru(skill("todo", { text: "weed the path" }))).toContain("#3");
    const { steps } = JSON.parse(await haru(["workflow", "run", "rounds", "--json"]));
    expect(steps.at(-1).summary).toBe("Saved #3 after Saved #2 rounds begun");
  });

  test("connected skills remember what they have shown and logged", async () => {
    const { haru, services } = await open(fixture);
    expect(await haru(skill("news"))).toMatch(/^(?!.*Bridge opens).*Library closes/s);
    services.github.notify({ title: "Another", id: "1" });
    expect(await haru(skill("github"))).toContain("[2] Another");
    expect(await haru(skill("meals"))).toMatch(/650 of 2,000.*bibimbap/s);
    expect(await haru(skill("social"))).toContain("First tomatoes");
  });

  test.skipIf(lacksMailServers())("mail is not judged again", async () => {
    const { haru, model } = await open(fixture, [], true);
    expect(await haru(skill("mail-needs-reply"))).toMatch(/^(?!.*(Spring sale|Not judged)).*sign the lease/s);
    expect(model.requests).toEqual([]);
  });

  test("a schedule keeps its history, and its grant covers only the code that it was given for", async () => {
    const { haru, run, scratch } = await open(fixture);
    expect(JSON.parse(await haru(["schedule", "history", "watering", "--json"]))).toMatchObject([
      { status: "ok", delivery: { status: "waiting" } },
    ]);
    expect(await haru(["schedule", "run", "watering"])).toContain("fern in the porch");
    const code = "~/.haru/skills/water/main.ts";
    scratch.write({ [code]: `${scratch.read(code)}\n` });
    const { stdout, stderr } = await run(["schedule", "run", "watering"]);
    expect(stdout + stderr).toContain("haru schedule grant watering");
  });

  test("the service sends what was waiting, and each chat goes on where it was", async () => {
    const { spawn, scratch, services, lastRequest } = await open(fixture, [DONE]);
    const { telegram, discord, ports } = services;
    discord.say("/memos", { fields: { id: "9000000000000000000" } });
    const service = spawn(["serve"]);
    const closed = once(service, "close");
    try {
      await telegram.next("Watering 2: fern");
      await discord.next("현관");
      telegram.say("And after that?", { fields: { message_id: 1000 } });
      await telegram.next("Done.");
      expect(lastRequest().text).toMatch(/Which flower.*Keep it short.*marigold.*And after that/s);
      const { token } = JSON.parse(scratch.read("~/.haru/credentials.json")).connections.endpoint;
      expect(await askEndpoint(ports.endpoint, token)).toContain("may have been done");
    } finally {
      service.kill();
      await closed;
    }
  });

  test("the backup restores, and the skill's archive imports", async () => {
    const { haru, scratch } = await open(fixture);
    rmSync(scratch.path("~/.haru"), { recursive: true });
    await haru(["skill", "import", scratch.path("~/water.tgz")]);
    expect(await haru(["memory", "search", "basil"])).toContain("basil");
    expect(JSON.parse(scratch.read("~/.haru/memory/skill-memory/water.json")).count).toBe(2);

    await haru(["restore", scratch.path("~/backup.tgz")]);
    expect(await haru(skill("todo-list"))).toContain("renew the passport");
    // The backup has no key, and its MCP server has a port that is not this test's.
    await haru([...resume("coding", "/undo"), "--model", "local/qwen3", "--strict-mcp-config"]);
    expect(scratch.read("~/project/greeting.txt")).toBe("hello\r\n");
  });
});

function makeNewer(path) {
  if (path.endsWith(".db")) {
    const database = new DatabaseSync(path);
    database.exec("PRAGMA user_version = 99");
    return database.close();
  }
  const text = readFileSync(path, "utf8");
  const newer = text.replace(/(?<=version": ?|version: |haru list v)\d+/, "99");
  const added = path.endsWith(".yaml") ? `version: 99\n${text}` : text.replace("{", '{"version": 99,');
  writeFileSync(path, newer === text ? added : newer);
}

test.each([
  ["settings.json", ["mcp", "remove", "docs"]],
  ["credentials.json", ["connect", "github", "--remove"]],
  ["trust.json", ["-p", "/cost"]],
  ["allowed-skills.json", ["skill", "revoke", "water"]],
  ["mcp-logins.json", ["mcp", "logout", "docs"]],
  ["plugins/installed_plugins.json", ["plugin", "uninstall", "polish"]],
  ["plugins/known_marketplaces.json", ["plugin", "marketplace", "update"]],
  ["sessions/project-*/*.jsonl", ["-c", "-p", "/undo"]],
  ["memory/.promotions.json", ["memory", "revert"]],
  ["memory/notes/todos.md", skill("todo", { text: "more" })],
  ["memory/skill-memory/water.json", skill("water", { plant: "mint" })],
  ["skills/water/data/history.db", skill("water", { plant: "mint" })],
  ["skills/water/data/history.db", ["memory", "forget", "basil", "--yes"]],
  ["skills/news/data/state.json", skill("news")],
  ["skills/mail/data/mail.db", skill("mail-needs-reply")],
  ["workflows/rounds.yaml", ["workflow", "run", "rounds"]],
  ["workflow-runs/rounds.json", ["workflow", "run", "rounds"]],
  ["schedules.yaml", ["schedule", "remove", "watering"]],
  ["schedules/state.db", ["schedule", "run", "watering"]],
  ["serve/state.db", ["serve"]],
])("a newer %s is refused and left as it is, by %j", async (pattern, args) => {
  const { run, scratch } = await open(fixtures.at(-1));
  const cwd = scratch.path("~/.haru");
  const paths = pattern.includes("*") ? globSync(join(cwd, pattern)) : [join(cwd, pattern)];
  for (const path of paths) makeNewer(path);
  const before = paths.map((path) => readFileSync(path, "base64"));
  const { stdout, stderr } = await run(args);
  expect(stdout + stderr).toMatch(/(newer|later) haru/);
  expect(paths.map((path) => readFileSync(path, "base64"))).toEqual(before);
});
