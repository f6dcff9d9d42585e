import { createScratch, runHaru, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";

async function run(...args) {
  using scratch = createScratch();
  await using server = await startModelServer([{ text: "An answer." }]);
  return { ...(await runHaru(scratch, args, { env: server.env })), requests: server.requests.length };
}

test.each([
  ["doctr", "Did you mean haru doctor?"],
  ["skills list", "Did you mean haru skill?"],
  ["auth login", "haru setup"],
  ["update", "git pull"],
  ["--trust mcp list", "goes first"],
  ["sessions lst", "unknown command 'lst'"],
  ["-p --allowedTools Bash go", "--allowed-tools takes every word"],
])("haru %s is explained, and costs no request", async (words, advice) => {
  expect(await run(...words.split(" "))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(advice),
    requests: 0,
  });
});

test.each([
  ["help", "Usage: haru [options]"],
  ["help mcp", "Usage: haru mcp"],
])("haru %s prints help", async (words, usage) => {
  expect(await run(...words.split(" "))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(usage),
    requests: 0,
  });
});

test.each(["map the code", "help me", "-p update", "-- doctr", "@skill"])("haru %s is a prompt", async (words) => {
  expect(await run(...words.split(" "))).toMatchObject({ code: 0, stdout: "An answer.\n" });
});
