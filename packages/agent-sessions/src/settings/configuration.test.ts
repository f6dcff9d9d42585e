import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { ConfigError, modelName } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { chooseModel } from "./choose-model.ts";
import { load, writeJson } from "./test-configuration.ts";

const hook = (command, event = "PreToolUse") => ({ [event]: [{ hooks: [{ type: "command", command }] }] });
const texts = ({ rules }) => rules.map(({ behavior, text }) => `${behavior} ${text}`);
const MANAGED = "~/system/managed-settings.json";

describe("layers", () => {
  const WEAKEST_FIRST = [
    "~/.claude/settings.json",
    "~/.haru/settings.json",
    ".claude/settings.json",
    ".haru/settings.json",
    ".claude/settings.local.json",
    ".haru/settings.local.json",
    MANAGED,
    "~/system/managed-settings.d/a.json",
    "~/system/managed-settings.d/b.json",
  ];

  test("each file wins over those before it, while lists and hooks add up", async () => {
    using scratch = createScratch();
    for (const [index, name] of WEAKEST_FIRST.entries()) {
      const values = { env: { WHO: name, [`N${index}`]: index }, claudeMdExcludes: ["all", name], hooks: hook(name) };
      writeJson(scratch, { [name]: values });
      const { env, settings, hooks } = await load(scratch, { trust: true });
      const soFar = WEAKEST_FIRST.slice(0, index + 1);
      expect(env).toMatchObject({ WHO: name, N0: "0" });
      expect(settings.claudeMdExcludes).toEqual(["all", ...soFar]);
      expect(hooks.map(({ source }) => source)).toEqual(soFar.map(scratch.path));
    }
  });

  test("objects merge by key, and a rule knows its source and anchor", async () => {
    using scratch = createScratch();
    writeJson(scratch, {
      "~/.claude/settings.json": { permissions: { deny: ["Read(/a)"], additionalDirectories: ["~/notes"] } },
      "~/.haru/settings.json": { context: { keepRounds: 2, warnAt: 0.5 } },
      ".haru/settings.json": { context: { warnAt: 0.6 }, permissions: { ask: ["Edit(/b)"] } },
    });
    const { settings, rules, directories } = await load(scratch, { trust: true, addDirs: ["../tmp"] });
    expect(settings.context).toEqual({ keepRounds: 2, warnAt: 0.6 });
    expect(rules.map(({ source, anchor }) => [source, anchor])).toEqual([
      [scratch.path("~/.claude/settings.json"), scratch.path("~/.claude")],
      [scratch.path(".haru/settings.json"), scratch.project],
    ]);
    expect(directories).toEqual([scratch.path("~/notes"), scratch.path("../tmp")]);
  });

  test("with no files, nothing is set and nothing is written", async () => {
    using scratch = createScratch({ ".haru": "a file of that name" });
    const configuration = await load(scratch);
    await configuration.markWarned();
    expect(configuration).toMatchObject({ rules: [], hooks: [], warnings: [], untrusted: undefined });
    expect([readdirSync(scratch.home), readdirSync(scratch.project)]).toEqual([[], [".haru"]]);
  });

  test("in the home folder, by any name, the user's files load once and as the user's", async () => {
    using scratch = createScratch();
    const values = { hooks: hook("guard"), permissions: { allow: ["Edit"] } };
    writeJson(scratch, { "~/.claude/settings.json": values, "~/.haru/settings.json": { maxTurns: 900 } });
    symlinkSync(scratch.home, scratch.path("link"));
    for (const cwd of [scratch.home, scratch.path("link")]) {
      const configuration = await load(scratch, { cwd });
      expect(configuration).toMatchObject({ hooks: [{}], rules: [{}], untrusted: undefined, warnings: [] });
    }
  });

  test("Claude Code's local file is found from a subfolder and from a worktree", async () => {
    using scratch = createScratch({ ".git/HEAD": "", "src/a": "" });
    scratch.write({ "../tree/.git": `gitdir: ${scratch.project}/.git/worktrees/tree\n` });
    writeJson(scratch, { ".claude/settings.local.json": { permissions: { deny: ["Edit"] } } });
    for (const cwd of [".", "src", "../tree"].map(scratch.path)) {
      expect(texts(await load(scratch, { cwd }))).toEqual(["deny Edit"]);
    }
  });

  test("flags split outside parentheses, and bad ones are not dropped in silence", async () => {
    using scratch = createScratch();
    const flags = { allowedTools: ["Read, Bash(echo (a), b) Edit", "Bash (ls *)", "Bad("], disallowedTools: ["Write"] };
    const configuration = await load(scratch, flags);
    expect(texts(configuration)).toEqual([
      "deny Write",
      "allow Read",
      "allow Bash(echo (a), b)",
      "allow Edit",
      "allow Bash (ls *)",
    ]);
    expect(configuration.warnings).toEqual([expect.stringContaining('"Bad("')]);
    await expect(load(scratch, { disallowedTools: ["Bash(rm *"] })).rejects.toThrow("closing parenthesis");
    await expect(load(scratch, { addDirs: ["nowhere"] })).rejects.toThrow("is not a folder");
  });

  test("managed locks hold against the user and flags, and the user cannot turn off managed hooks", async () => {
    using scratch = createScratch();
    const permissions = { allow: ["Edit"], deny: ["Write"], defaultMode: "bypassPermissions" };
    const locks = { allowManagedPermissionRulesOnly: true, hooks: hook("managed") };
    writeJson(scratch, {
      "~/.haru/settings.json": { permissions, hooks: hook("mine"), disableAllHooks: true },
      [MANAGED]: { ...locks, permissions: { allow: ["Read"], disableBypassPermissionsMode: "disable" } },
    });
    const configuration = await load(scratch, { allowedTools: ["Bash"] });
    expect(texts(configuration)).toEqual(["deny Write", "allow Read"]);
    expect(configuration).toMatchObject({ defaultMode: undefined, isBypassDisabled: true });
    expect(configuration.hooks.map(({ handler }) => handler.command)).toEqual(["managed"]);
    await expect(configuration.saveAllowRules(["Edit"])).rejects.toThrow("managed");

    writeJson(scratch, {
      "~/.haru/settings.json": { hooks: hook("mine") },
      [MANAGED]: { allowManagedHooksOnly: true },
    });
    expect((await load(scratch)).hooks).toEqual([]);
  });
});

describe("mistakes", () => {
  const handler = (text) => `{"hooks": {"PreToolUse": [{"hooks": [\n${text}\n]}]}}`;
  test.each([
    ['{"permissions": {\n"deny": ["Edit",]\n}}', "2: not valid JSON"],
    ['{"permissions": {"deny": [\n"Edit",\n"Bash(rm *"\n]}}', "3: permissions.deny.1: it must end"],
    ['{"permissions": {\n"ask": "Edit"}}', "2: permissions.ask"],
    ['{"permissions": {"deny": ["Edit"]},\n"permissions": {}}', "2: permissions is written twice"],
    ['{"permissions": {\n"Deny": ["Edit"]}}', "2: permissions.Deny must be written permissions.deny"],
    ['{"mcpServers": {},\n"mcpServers": {}}', "2: mcpServers is written twice"],
    ['{\n"McpServers": {}}', "2: McpServers must be written mcpServers"],
    ['{"hooks": {\n"preToolUse": []}}', "2: hooks.preToolUse must be written hooks.PreToolUse"],
    ['{"hooks": {"PreToolUse": [\n{"type": "command", "command": "x"}]}}', "2: hooks.PreToolUse.0.hooks"],
    ['{"hooks": {"PreToolUse": [{"hooks": [],\n"matcher": "Bash("}]}}', "2: hooks.PreToolUse.0.matcher"],
    [handler('{"type": "comand", "command": "x"}'), "2: hooks.PreToolUse.0.hooks.0.type"],
    [handler('{"type": "command"}'), "2: hooks.PreToolUse.0.hooks.0.command"],
    [handler('{"type": "command", "command": "x", "if": "Bash("}'), "2: hooks.PreToolUse.0.hooks.0.if"],
    ["[".repeat(100_000), "1: not valid JSON"],
  ])("broken file %# stops haru with its path and line", async (content, expected) => {
    for (const name of [".claude/settings.json", "~/.haru/settings.json", MANAGED]) {
      using scratch = createScratch({ [name]: content });
      const error = await load(scratch).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).toContain(`${scratch.path(name)}:${expected}`);
    }
  });

  test("a bad allow rule or an unknown event is skipped, with a warning every time", async () => {
    using scratch = createScratch();
    const values = { permissions: { allow: ["Bash(ls", 7, "Edit"] }, hooks: { BeforeLunch: 1, ...hook("x") } };
    writeJson(scratch, { "~/.claude/settings.json": values });
    await (await load(scratch)).markWarned();
    const configuration = await load(scratch);
    expect(texts(configuration)).toEqual(["allow Edit"]);
    expect(configuration.hooks).toHaveLength(1);
    expect(configuration.warnings.join("\n")).toMatch(/"BeforeLunch".*\n.*"Bash\(ls".*\n.* 7 /);
  });

  test("what Claude Code's files hold beyond haru's reach is named once", async () => {
    using scratch = createScratch();
    const values = {
      $schema: "x",
      model: "opusplan",
      effortLevel: "turbo",
      sandbox: { enabled: true },
      context: "other",
      outputStyle: null,
      permissions: { defaultMode: "delegate", disableAutoMode: "disable" },
      hooks: { PostCompact: [{}], Stop: [{ matcher: "(", hooks: [{ type: "agent", prompt: "x", extra: 1 }] }] },
    };
    writeJson(scratch, { "~/.claude/settings.json": values });
    const first = await load(scratch);
    expect(first.settings).toEqual({});
    expect(first.warnings).toEqual([
      `${scratch.path("~/.claude/settings.json")}: haru does not honour PostCompact hooks, ` +
        'permissions.disableAutoMode, defaultMode "delegate", model "opusplan", effortLevel "turbo", sandbox, context.',
    ]);
    await first.markWarned();
    expect((await load(scratch)).warnings).toEqual([]);
    expect(readdirSync(scratch.path("~/.haru"))).not.toContain("settings.json");
    expect(JSON.parse(scratch.read("~/.claude/settings.json"))).toEqual(values);
    writeJson(scratch, { "~/.claude/settings.json": { ...values, apiKeyHelper: "x" } });
    expect((await load(scratch)).warnings).toEqual([expect.stringMatching(/honour apiKeyHelper\.$/)]);
  });

  const FILE = ".claude/settings.json";
  test.each([
    ["a link out", "does not stay", (scratch) => symlinkSync(scratch.path("~/out/settings.json"), scratch.path(FILE))],
    ["a loop of links", "does not stay", (scratch) => symlinkSync("settings.json", scratch.path(FILE))],
    ["in a linked folder", "does not stay", (scratch) => symlinkSync(scratch.path("~/out"), scratch.path(".haru"))],
    ["a FIFO", "not a regular file", (scratch) => execFileSync("mkfifo", [scratch.path(FILE)])],
    [
      "huge",
      "larger than 2 MiB",
      (scratch) => {
        scratch.write({ [FILE]: "" });
        truncateSync(scratch.path(FILE), 2 ** 32);
      },
    ],
  ])("a project's file that is %s is refused", async (_, expected, make) => {
    using scratch = createScratch({ "~/out/settings.json": "{}" });
    mkdirSync(scratch.path(".claude"));
    make(scratch);
    await expect(load(scratch, { trust: true })).rejects.toThrow(expected);
  });
});

describe("the model", () => {
  const [ANTHROPIC, OPENAI] = [{ ANTHROPIC_API_KEY: "a" }, { OPENAI_API_KEY: "o" }];
  const [CLAUDE, HARU] = ["~/.claude/settings.json", "~/.haru/settings.json"];
  test.each([
    [{ [CLAUDE]: "claude-opus-5-5" }, OPENAI, "openai/gpt-6.2-sol"],
    [{ [CLAUDE]: "opus" }, OPENAI, "openai/gpt-6.2-sol"],
    [{ [HARU]: "openai/x", ".claude/settings.json": "claude-opus-5-5" }, { ...ANTHROPIC, ...OPENAI }, "openai/x"],
    [{ [CLAUDE]: "opus[1m]" }, ANTHROPIC, "anthropic/claude-opus-5-6"],
    [{ [CLAUDE]: "opus" }, { ...ANTHROPIC, ANTHROPIC_MODEL: "claude-x" }, "anthropic/claude-x"],
    [{ [CLAUDE]: "opus", [HARU]: "claude-haiku-4-5" }, ANTHROPIC, "anthropic/claude-haiku-4-5"],
    [{ [HARU]: "openai/x", ".haru/settings.json": "haiku" }, { ...ANTHROPIC, ...OPENAI }, "openai/gpt-6-luna"],
    [
      { [HARU]: "claude-x", ".haru/settings.json": "haiku", ".claude/settings.local.json": "opus" },
      ANTHROPIC,
      "anthropic/claude-opus-5-6",
    ],
  ])("%j with %j is %s", async (models, env, expected) => {
    using scratch = createScratch();
    for (const [name, model] of Object.entries(models)) writeJson(scratch, { [name]: { model } });
    const { settings } = await load(scratch, { trust: true });
    expect(modelName((await chooseModel({ env, haruHome: scratch.path("~/.haru"), settings })).info)).toBe(expected);
  });
});
