import { readdirSync } from "node:fs";
import { createScratch, scriptedModel, startModelServer } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { startSession } from "./commands/test-session.ts";
import { InteractiveSession, modelName } from "./index.ts";

/** `used` gets the model's id for each request. */
function acme(steps = [], more = { roles: { haiku: "small" } }) {
  const script = scriptedModel(steps);
  const used = [];
  function open(id) {
    if (id === "gone") throw new Error("it was retired.");
    const stream = (request, signal) => used.push(id) && script.stream(request, signal);
    return { info: { ...script.info, provider: "acme", id }, stream };
  }
  return { used, providers: { acme: { models: ["big", "small"], open, ...more } } };
}

const create = (scratch, options) => InteractiveSession.create({ cwd: scratch.project, env: scratch.env, ...options });

test.each([
  ["acme/small", undefined, "acme/small"],
  [" ACME/org/Other ", undefined, "acme/org/Other"],
  ["acme", undefined, "acme/big"],
  ["acme/haiku", undefined, "acme/small"],
  [undefined, "acme/mid", "acme/mid"],
  ["Haiku", "acme/mid", "acme/small"],
  ["opus", "acme/mid", "acme/mid"],
])("the model %s, with the setting %s, is %s", async (model, setting, expected) => {
  using scratch = createScratch({ "~/.haru/settings.json": JSON.stringify({ model: setting }) });
  await using session = await create(scratch, { model, providers: acme().providers });
  expect(modelName(session.model)).toBe(expected);
});

test("subagents, /model and resume find a program's models, and no role leaves for a vendor", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  const ask = (model) => ({ calls: [{ name: "Agent", input: { description: "look", prompt: "Look.", model } }] });
  const ok = { text: "ok" };
  const { used, providers } = acme([ask("haiku"), ok, ask("opus"), ok, ok, ok]);
  const env = { ...scratch.env, ...server.env };
  const offered = [];
  const choose = async ({ options }) => void offered.push(...options.map(({ label }) => label));
  const session = await create(scratch, { env, providers, model: "acme/big", choose });
  await session.send("go");
  await session.setModel("acme/other");
  await session.send("/model");
  await session.close();
  await using resumed = await create(scratch, { env, providers, continue: true });
  await resumed.send("go");

  expect(used).toEqual(["big", "small", "big", "big", "big", "other"]);
  expect(offered.slice(0, 3)).toEqual(["acme/other", "acme/big", "acme/small"]);
  expect(server.requests).toEqual([]);
});

test("commands are not given a provider's key", async () => {
  using scratch = createScratch();
  const steps = [{ calls: [{ name: "Bash", input: { command: 'echo "$ACME_KEY,$OTHER" > seen' } }] }, { text: "ok" }];
  const { providers } = acme(steps, { keyVariables: ["ACME_KEY"] });
  const env = { ...scratch.env, ACME_KEY: "secret", OTHER: "plain" };
  await using session = await create(scratch, { env, providers, model: "acme", permissionMode: "bypassPermissions" });
  await session.send("go");
  expect(scratch.read("seen")).toBe(",plain\n");
});

test.each([
  ["acme/gone", acme().providers, "Cannot use acme/gone: it was retired."],
  ["acne/big", acme().providers, /no provider "acne".*acme/],
  ["acme", acme([], { models: [] }).providers, "Name a model, as in acme/ID."],
  ["other/big", { other: acme().providers.acme }, 'must be "other"'],
  ["anthropic/x", { Anthropic: acme().providers.acme }, "is haru's own"],
  ["a/b/c", { "a/b": acme().providers.acme }, "may hold only"],
])("%s is refused with its cause", async (model, providers, message) => {
  using scratch = createScratch();
  await expect(create(scratch, { model, providers })).rejects.toThrow(message);
});

describe("a local model's call", () => {
  const local = (script, options) => startSession({ script, model: "local/small", files: { a: "TEXT" }, ...options });

  test.each([
    [[], "TEXT"],
    [["Read(a)"], "Denied"],
  ])("that is written as text passes the usual permissions, denying %j", async (disallowedTools, expected) => {
    const script = [{ text: '{"name": "Read", "arguments": {"file_path": "a"}}' }, { text: "ok" }];
    const { say, server } = await local(script, { disallowedTools });
    expect([await say("go"), server.violations]).toEqual(["ok", []]);
    expect(server.requests[1].body.messages.at(-1)).toMatchObject({
      role: "tool",
      content: expect.stringContaining(expected),
    });
  });

  test.each(["", '{"file_path": "b", "content": "half a fi'])(
    "with the arguments %j is an error, and writes nothing",
    async (rawArguments) => {
      const script = [{ calls: [{ name: "Write", rawArguments }] }, { text: "ok" }];
      const { say, server, session, scratch } = await local(script, { permissionMode: "bypassPermissions" });
      expect([await say("go"), server.violations, readdirSync(scratch.project)]).toEqual(["ok", [], ["a"]]);
      expect(session.entries.find(({ type }) => type === "result").message.isError).toBe(true);
      expect(server.requests[1].body.messages.at(-2).tool_calls[0].function.arguments).toBe("{}");
    },
  );
});
