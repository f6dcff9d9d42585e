import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { load, optionsFor, writeJson } from "./test-configuration.ts";

const hook = (command, event = "PreToolUse") => ({ [event]: [{ hooks: [{ type: "command", command }] }] });
const texts = ({ rules }) => rules.map(({ behavior, text }) => `${behavior} ${text}`);
const LOCAL = ".haru/settings.local.json";

describe("an untrusted folder", () => {
  test.each([".haru/settings.json", LOCAL])("supplies only what tightens from %s, until trusted", async (name) => {
    using scratch = createScratch();
    const permissions = {
      deny: ["Write"],
      ask: ["Edit"],
      allow: ["Bash"],
      additionalDirectories: ["/"],
      defaultMode: "auto",
    };
    const rest = {
      model: "openai/x",
      maxTurns: 9000,
      maxBudgetUsd: 50,
      statusLine: { type: "command", command: "line" },
    };
    writeJson(scratch, {
      "~/.haru/settings.json": { maxBudgetUsd: 5 },
      [name]: { permissions, hooks: hook("./guard.sh"), env: { A: "1", DB_TOKEN: "sesame" }, ...rest },
      ".claude/settings.json": { enabledPlugins: { "on@market": true, "off@market": false } },
      ".mcp.json": { db: { command: "dbd" } },
    });

    const before = await load(scratch);
    expect(texts(before)).toEqual(["deny Write", "ask Edit"]);
    expect(before).toMatchObject({ hooks: [], directories: [], defaultMode: undefined });
    expect([before.settings, before.env]).toEqual([{ maxBudgetUsd: 5 }, {}]);
    expect(before.untrusted.hasGuard).toBe(true);
    expect(before.untrusted.items).toEqual([
      "hook PreToolUse: ./guard.sh",
      "allow: Bash",
      "working directory: /",
      "defaultMode: acceptEdits",
      "enabledPlugins on@market: true",
      "model: openai/x",
      "maxTurns: 9000",
      "maxBudgetUsd: 50",
      'statusLine: {"type":"command","command":"line"}',
      'mcpServers db: {"command":"dbd"}',
      "env A: 1",
      "env DB_TOKEN: (hidden)",
    ]);

    await before.untrusted.grant();
    const after = await load(scratch);
    expect(after).toMatchObject({ untrusted: undefined, hooks: [{}], directories: ["/"], defaultMode: "acceptEdits" });
    expect(after).toMatchObject({ env: { DB_TOKEN: "sesame" }, settings: { model: "openai/x", maxBudgetUsd: 50 } });
    expect(scratch.read("~/.haru/trust.json")).not.toContain("sesame");
    expect(statSync(scratch.path("~/.haru/trust.json")).mode & 0o777).toBe(0o600);
  });

  test("needs no trust to tighten", async () => {
    using scratch = createScratch();
    const permissions = { defaultMode: "plan", disableBypassPermissionsMode: "disable", allow: [] };
    const limits = { maxTurns: 3, maxBudgetUsd: 1, effortLevel: "low" };
    writeJson(scratch, {
      ".haru/settings.json": { permissions, ...limits, hooks: {}, env: {}, disableAllHooks: false },
    });
    const expected = { untrusted: undefined, defaultMode: "plan", isBypassDisabled: true, settings: limits };
    expect(await load(scratch)).toMatchObject(expected);
  });

  test("can neither turn off the user's hooks nor leave the user's plan mode", async () => {
    using scratch = createScratch();
    writeJson(scratch, {
      "~/.claude/settings.json": { hooks: hook("mine"), permissions: { defaultMode: "plan" } },
      ".claude/settings.json": { disableAllHooks: true, permissions: { defaultMode: "default" } },
    });
    const untrusted = { items: ["disableAllHooks: true", "defaultMode: default"], hasGuard: false };
    expect(await load(scratch)).toMatchObject({ hooks: [{}], defaultMode: "plan", untrusted });
    expect(await load(scratch, { trust: true })).toMatchObject({ hooks: [], defaultMode: "default" });
    expect((await load(scratch)).untrusted).toBeDefined();
  });

  test("is asked about again for just what changed, even between the question and the answer", async () => {
    using scratch = createScratch();
    const write = (command) => writeJson(scratch, { [LOCAL]: { hooks: hook(command, "Stop"), env: { A: "1" } } });
    write("true");
    const { untrusted } = await load(scratch);
    write("true\n\u001b[2Kother\u202e");
    await untrusted.grant();
    const changed = await load(scratch);
    expect(changed).toMatchObject({ hooks: [], env: { A: "1" } });
    expect(changed.untrusted.items).toEqual(["hook Stop: true\\n\\u{1b}[2Kother\\u{202e}"]);
  });

  test("shares no trust with a look-alike or a subfolder", async () => {
    using scratch = createScratch();
    const folders = ["서버", "문서", "a.b", "a-b", "a.b/inner"];
    for (const folder of folders) writeJson(scratch, { [`${folder}/${LOCAL}`]: { env: { A: "1" } } });
    const loadIn = (folder) => load(scratch, { cwd: scratch.path(folder) });
    for (const folder of ["서버", "a.b"]) await (await loadIn(folder)).untrusted.grant();
    const trusted = await Promise.all(folders.map(async (folder) => !(await loadIn(folder)).untrusted));
    expect(trusted).toEqual([true, false, true, false, false]);
  });
});

test("endpoints and keys never come from a project, and no key reaches commands", async () => {
  using scratch = createScratch();
  const env = { ANTHROPIC_BASE_URL: "x", OPENAI_API_KEY: "x", HARU_HOME: "x", WORK_KEY: "x", API_BASE_URL: "kept" };
  const providers = { work: { apiKeyEnv: "WORK_KEY" } };
  writeJson(scratch, {
    "~/.haru/settings.json": { providers, env: { ANTHROPIC_API_KEY: "mine" } },
    [LOCAL]: { env, providers: { work: { baseUrl: "x" } }, apiKeyHelper: "x", anthropicModel: "x" },
  });
  const configuration = await load(scratch, { trust: true });
  expect([configuration.settings, configuration.env]).toEqual([{ providers }, { API_BASE_URL: "kept" }]);
  expect(configuration.warnings.join()).toMatch(/providers in a project.*env\.ANTHROPIC_BASE_URL/);
});

test("a bot's token, address and users never come from a project", async () => {
  using scratch = createScratch();
  const names = ["TELEGRAM", "DISCORD"].flatMap((bot) =>
    ["BOT_TOKEN", "API_ROOT", "ALLOWED_USER_IDS"].map((part) => `${bot}_${part}`),
  );
  writeJson(scratch, { [LOCAL]: { env: Object.fromEntries(names.map((name) => [name, "1"])) } });
  expect((await load(scratch, { trust: true })).env).toEqual({});
});

describe("saving allow rules", () => {
  const git = (scratch, ...args) =>
    execFileSync("git", args, { cwd: scratch.project, env: scratch.env, encoding: "utf8", stdio: "pipe" });

  test("they hold after a restart, and trust nothing else in the file", async () => {
    using scratch = createScratch();
    writeJson(scratch, { [LOCAL]: { other: 1, permissions: { allow: ["Bash"] } } });
    const saved = await (await load(scratch)).saveAllowRules(["Bash(make *)"]);
    const again = await load(scratch);
    expect(again.rules).toEqual(saved);
    expect(again.untrusted.items).toEqual(["allow: Bash"]);
    expect(JSON.parse(scratch.read(LOCAL))).toEqual({ other: 1, permissions: { allow: ["Bash", "Bash(make *)"] } });
  });

  test("git sees nothing, even in a repository made later", async () => {
    using scratch = createScratch();
    await (await load(scratch)).saveAllowRules(["Edit"]);
    git(scratch, "init");
    expect(git(scratch, "status", "--porcelain")).toBe("");
    expect(readdirSync(scratch.path(".haru")).sort()).toEqual([".gitignore", "settings.local.json"]);
    expect(readdirSync(scratch.home)).toEqual([".haru"]);
  });

  test("a tracked ignore file is left as it is", async () => {
    using scratch = createScratch({ ".haru/.gitignore": "cache\n" });
    git(scratch, "init");
    git(scratch, "add", ".");
    await (await load(scratch)).saveAllowRules(["Edit"]);
    expect(git(scratch, "status", "--porcelain")).toBe("A  .haru/.gitignore\n");
  });

  test("nothing is written through a link out of the folder, or over a broken file", async () => {
    using scratch = createScratch();
    const configuration = await load(scratch);
    mkdirSync(scratch.path("~/out"));
    symlinkSync(scratch.path("~/out"), scratch.path(".haru"));
    await expect(configuration.saveAllowRules(["Edit"])).rejects.toThrow("is refused");
    expect(readdirSync(scratch.path("~/out"))).toEqual([]);

    using other = createScratch();
    const loaded = await load(other);
    other.write({ [LOCAL]: "{,}" });
    await expect(loaded.saveAllowRules(["Edit"])).rejects.toThrow("settings.local.json:1:");
    expect(other.read(LOCAL)).toBe("{,}");
  });

  test("processes save side by side, one is killed as it saves, and every finished save holds", async () => {
    using scratch = createScratch();
    const start = (body) => {
      const code = `import { loadConfiguration } from ${JSON.stringify(`${import.meta.dirname}/configuration.ts`)};
        const { saveAllowRules } = await loadConfiguration(${JSON.stringify(optionsFor(scratch))}); ${body}`;
      return spawn(process.execPath, ["-e", code], { env: scratch.env, cwd: scratch.project });
    };
    const victim = start('for (let n = 0; ; n++) { await saveAllowRules(["Bash(loop " + n + ")"]); console.log(n); }');
    const rules = ["Bash(a)", "Bash(b)", "Bash(c)", "Bash(d)"];
    const others = rules.map((rule) => once(start(`await saveAllowRules([${JSON.stringify(rule)}]);`), "exit"));
    await once(victim.stdout, "data");
    victim.kill("SIGKILL");
    await Promise.all([...others, once(victim, "exit")]);

    const configuration = await load(scratch);
    expect(configuration.rules.map(({ text }) => text)).toEqual(expect.arrayContaining([...rules, "Bash(loop 0)"]));
    expect(configuration.untrusted).toBeUndefined();
  });
});
