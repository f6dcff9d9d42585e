import { createScratch, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { configure } from "./configure.ts";
import { InteractiveSession, modelName } from "./index.ts";
import { Models } from "./models.ts";

test("a session moves through every provider and back, and resumes on its last model", async () => {
  using scratch = createScratch({ "a.txt": "a" });
  const read = { reasoning: "Look.", calls: [{ name: "Read", input: { file_path: "a.txt" } }] };
  await using server = await startModelServer((_, index) => (index % 2 ? { reasoning: "So.", text: "ok" } : read));
  const options = { cwd: scratch.project, env: { ...scratch.env, ...server.env } };
  const ids = ["claude-sonnet-5-6", "gpt-6.2-sol", "gemini-4-hydrogen", "local/small", "claude-sonnet-5-6", "haiku"];
  const session = await InteractiveSession.create(options);
  for (const id of ids) {
    await session.send(`/model ${id}`);
    expect((await session.send("go")).text).toBe("ok");
  }
  await session.close();
  await using resumed = await InteractiveSession.create({ ...options, continue: true });
  await resumed.send("go");

  expect(server.violations).toEqual([]);
  const protocols = server.requests.filter((_, index) => index % 2).map((request) => request.protocol);
  expect(protocols).toEqual(["anthropic", "responses", "gemini", "chat", "anthropic", "anthropic", "anthropic"]);
  expect(server.requests[8].text).not.toContain("signature");
  expect(server.requests.at(-1).body.model).toBe("claude-haiku-5-5");
  expect(server.requests.at(-2).text).toContain("signature");
});

test.each([
  ["openai/gpt-6.2-sol", "haiku", "openai/gpt-6-luna"],
  ["openai/gpt-6.2-sol", "claude-haiku-5-5", "openai/gpt-6.2-sol"],
  ["openai/gpt-6.2-sol", "Big Model", "openai/gpt-6.2-sol"],
  ["local/small", "haiku", "local/small"],
  ["local/small", "anthropic/claude-haiku-5-5", "anthropic/claude-haiku-5-5"],
])("on %s, side work for %s goes to %s", async (current, asked, expected) => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  const env = { ...scratch.env, ...server.env };
  const models = await Models.open(current, undefined, {
    setup: await configure({ cwd: scratch.project, env }),
    options: { env },
  });
  expect(modelName((await models.named(asked)).info)).toBe(expected);
});
