import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { ConfigError } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadKeys, secretVariables, storeKey } from "./credentials.ts";
import { locateHomes } from "./homes.ts";
import { jsonLine } from "./json-line.ts";
import { loadSettings, updateSettings } from "./settings.ts";

const FILE = "~/.haru/settings.json";
const modeOf = (path) => statSync(path).mode & 0o777;

test("homes follow their variables, and are never relative to the project", () => {
  expect(locateHomes({ HOME: "/u", HARU_HOME: "" })).toEqual({
    userHome: "/u",
    haruHome: "/u/.haru",
    claudeHome: "/u/.claude",
  });
  expect(locateHomes({ HOME: "/u", HARU_HOME: "~/h/", CLAUDE_CONFIG_DIR: "/c" })).toMatchObject({
    haruHome: "/u/h",
    claudeHome: "/c",
  });
  expect(() => locateHomes({ HOME: "/u", HARU_HOME: ".haru" })).toThrow("Set HARU_HOME to an absolute path");
  expect(() => locateHomes({})).toThrow(ConfigError);
});

describe("loading", () => {
  const text = '{\r\n  "model": "local/하루",\r\n\r\n  "hooks": {}\r\n}\r\n';
  test.each([
    ["CRLF", text],
    ["a BOM", `\ufeff${text}`],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("a file with %s reads like a clean one", async (_, content) => {
    using scratch = createScratch({ [FILE]: content });
    expect(await loadSettings(scratch.path("~/.haru"))).toEqual({ model: "local/하루", hooks: {} });
  });

  test.each([{}, { [FILE]: "" }, { [FILE]: "\ufeff\r\n" }])("%j means no settings", async (files) => {
    using scratch = createScratch(files);
    expect(await loadSettings(scratch.path("~/.haru"))).toEqual({});
  });

  test.each([
    ['{\n  "a": 1,\n  "b": 2,\n\n}', "3: not valid JSON"],
    ['{\r\n  "a": [1,\r\n 2]\r\n  "b": 2\r\n}', "4: not valid JSON"],
    ['{\n  "a": 1,\n  // why\n  "b": 2\n}', "3: not valid JSON"],
    ['{\n  "a": "C:\\dir"\n}', "2: not valid JSON"],
    ['{\n  "a": 1\n\n', "2: not valid JSON"],
    ["{}\n}", "2: not valid JSON"],
    ["[]", "1: Invalid input: expected object"],
    ['{\n  "x": {"effortLevel": 1},\n  "effortLevel": "hard"\n}', "3: effortLevel: Invalid option"],
    ['{\n  "idleTimeoutMs": 9999999999\n}', "2: idleTimeoutMs: Too big"],
    ['{"models": {\n  "a/b": {\n    "price": {"input": 1}\n}}}', "3: models.a/b.price.output"],
    ['{"models": {\n  "a/b": {"contextwindow": 1}}}', '2: models.a/b: Unrecognized key: "contextwindow"'],
    ['{"models": {\n  "qwen3": {}\n}}', "2: models.qwen3: expected a name of the form provider/id"],
    ['{"providers": {\n  "w": {"apiKeyEnv": "sk-secret"}\n}}', "2: providers.w.apiKeyEnv: expected the name"],
  ])("%j is refused at line %s, and never overwritten", async (content, expected) => {
    using scratch = createScratch({ [FILE]: content });
    const error = await loadSettings(scratch.path("~/.haru")).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toContain(`${scratch.path(FILE)}:${expected}`);
    await expect(updateSettings(scratch.path("~/.haru"), () => ({}))).rejects.toThrow(error.message);
    expect(scratch.read(FILE)).toBe(content);
  });

  test("a stray line is found anywhere in any document", async () => {
    const property = fc.property(fc.jsonValue(), fc.nat(), (value, position) => {
      const lines = JSON.stringify(value, null, 2).split("\n");
      const index = position % (lines.length + 1);
      expect(jsonLine(lines.toSpliced(index, 0, "oops").join("\n"))).toBe(index + 1);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("an unreadable file is an error, not an empty one", async () => {
    using scratch = createScratch({ [`${FILE}/inside`]: "" });
    await expect(loadSettings(scratch.path("~/.haru"))).rejects.toThrow(`Cannot read ${scratch.path(FILE)}`);
  });
});

describe("saving", () => {
  test("a link to a file that is yet to be made stays a link", async () => {
    using scratch = createScratch();
    mkdirSync(scratch.path("~/.haru"));
    symlinkSync("../dotfiles.json", scratch.path(FILE));
    await updateSettings(scratch.path("~/.haru"), () => ({ model: "opus" }));
    expect(JSON.parse(scratch.read("~/dotfiles.json"))).toEqual({ model: "opus" });
  });

  test("ten processes save through a link after one was killed mid-save, and nothing is lost", async () => {
    using scratch = createScratch({ "~/dotfiles.json": '{"theme": "dark"}' });
    mkdirSync(scratch.path("~/.haru"));
    symlinkSync(scratch.path("~/dotfiles.json"), scratch.path(FILE));
    chmodSync(scratch.path(FILE), 0o640);
    const save = (change) => {
      const code = `import { updateSettings } from ${JSON.stringify(`${import.meta.dirname}/settings.ts`)};
        await updateSettings(process.env.HOME + "/.haru", ${change});`;
      return once(spawn(process.execPath, ["-e", code], { env: scratch.env, cwd: scratch.project }), "exit");
    };

    expect(await save(`() => process.kill(process.pid, "SIGKILL")`)).toEqual([null, "SIGKILL"]);
    const names = Array.from({ length: 10 }, (_, index) => `key${index}`);
    // The pause between reading and writing is where an unlocked save would lose another.
    await Promise.all(names.map((name) => save(`(now) => (Bun.sleepSync(50), { ...now, ${name}: 1 })`)));

    expect(Object.keys(JSON.parse(scratch.read("~/dotfiles.json"))).sort()).toEqual([...names, "theme"]);
    expect(lstatSync(scratch.path(FILE)).isSymbolicLink()).toBe(true);
    expect(modeOf(scratch.path(FILE))).toBe(0o640);
  });
});

describe("keys", () => {
  const CREDENTIALS = "~/.haru/credentials.json";

  test("are stored side by side where only the user can read them", async () => {
    using scratch = createScratch();
    const home = scratch.path("~/.haru");
    await Promise.all([storeKey(home, "openai", " one\n"), storeKey(home, "google", "two")]);
    expect(JSON.parse(scratch.read(CREDENTIALS))).toEqual({ version: 1, keys: { openai: "one", google: "two" } });
    expect([modeOf(home), modeOf(scratch.path(CREDENTIALS))]).toEqual([0o700, 0o600]);
  });

  test("a file that others could read is closed by the next save", async () => {
    using scratch = createScratch({ [CREDENTIALS]: "" });
    chmodSync(scratch.path(CREDENTIALS), 0o644);
    await storeKey(scratch.path("~/.haru"), "openai", "one");
    expect(modeOf(scratch.path(CREDENTIALS))).toBe(0o600);
  });

  test.each(['{"version": 1, "keys": {"openai": secret}}', '{"version": 2, "keys": {"openai": "secret"}}'])(
    "%s is refused without showing or losing the key",
    async (content) => {
      using scratch = createScratch({ [CREDENTIALS]: content });
      const error = await loadKeys(scratch.path("~/.haru")).catch((thrown) => thrown);
      expect(error.message).toContain("credentials.json:1:");
      expect(error.message).not.toContain("secret");
      await expect(storeKey(scratch.path("~/.haru"), "google", "two")).rejects.toThrow(ConfigError);
      expect(scratch.read(CREDENTIALS)).toBe(content);
    },
  );

  test("every variable that may hold one is named", () => {
    expect(secretVariables({ providers: { work: { apiKeyEnv: "WORK_KEY" }, box: {} } }).sort()).toEqual([
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "DEEPSEEK_API_KEY",
      "DISCORD_API_ROOT",
      "DISCORD_BOT_TOKEN",
      "GEMINI_API_KEY",
      "OPENAI_API_KEY",
      "OPENROUTER_API_KEY",
      "TELEGRAM_API_ROOT",
      "TELEGRAM_BOT_TOKEN",
      "WORK_KEY",
    ]);
  });
});
