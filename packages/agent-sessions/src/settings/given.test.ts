import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { readGivenSettings } from "./given.ts";
import { load, writeJson } from "./test-configuration.ts";

const deny = (rule) => ({ permissions: { deny: [rule] } });
const hook = (command) => ({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
const texts = ({ rules }) => rules.map(({ text }) => text).toSorted();

test("given settings outrank every file but the managed ones, and need no trust", async () => {
  const scratch = createScratch();
  writeJson(scratch, {
    ".haru/settings.local.json": { effortLevel: "low", maxTurns: 3 },
    "~/system/managed-settings.json": { effortLevel: "high" },
  });
  const json = JSON.stringify({ effortLevel: "max", maxTurns: 7, permissions: { allow: ["Bash(make)"] } });
  const configuration = await load(scratch, { given: await readGivenSettings(json, scratch.project) });
  expect(configuration.settings).toEqual({ effortLevel: "high", maxTurns: 7 });
  expect([texts(configuration), configuration.untrusted]).toEqual([["Bash(make)"], undefined]);
});

test("a given file anchors its rules at its own folder, and a missing or broken one is an error", async () => {
  const scratch = createScratch();
  scratch.write({ "ci/run.json": `\uFEFF${JSON.stringify(deny("Read(/keys/**)"))}\r\n`, "bad.json": "{\n,}" });
  const given = (name) => readGivenSettings(name, scratch.project);
  expect((await load(scratch, { given: await given("ci/run.json") })).rules).toMatchObject([
    { anchor: scratch.path("ci") },
  ]);
  await expect(given("none.json")).rejects.toThrow(/none\.json cannot be read/);
  await expect(load(scratch, { given: await given("bad.json") })).rejects.toThrow(/bad\.json:2: not valid JSON/);
});

test("setting sources pick levels, but managed rules and the user's model stay", async () => {
  const scratch = createScratch();
  writeJson(scratch, {
    "~/.haru/settings.json": { model: "ollama/qwen3", ...deny("User") },
    ".claude/settings.json": deny("Project"),
    ".haru/settings.local.json": deny("Local"),
    "~/system/managed-settings.json": deny("Managed"),
  });
  expect(texts(await load(scratch, { settingSources: ["user", "local"] }))).toEqual(["Local", "Managed", "User"]);
  const none = await load(scratch, { settingSources: [] });
  expect([texts(none), none.settings]).toEqual([["Managed"], { model: "ollama/qwen3" }]);
});

test("a bare run keeps the rules, and only the given and managed hooks", async () => {
  const scratch = createScratch();
  writeJson(scratch, {
    "~/.claude/settings.json": { ...hook("user"), ...deny("Write") },
    ".claude/settings.json": hook("project"),
    "~/system/managed-settings.json": hook("managed"),
  });
  const given = await readGivenSettings(JSON.stringify(hook("given")), scratch.project);
  const bare = await load(scratch, { bare: true, given });
  expect(bare.hooks.map(({ handler }) => handler.command)).toEqual(["given", "managed"]);
  expect([texts(bare), bare.untrusted]).toEqual([["Write"], undefined]);
});
