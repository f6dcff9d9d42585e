import { createScratch, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";

test.each([
  ["with no prompt after it", ["/model openai/gpt-5"]],
  ["after a rewind to before it", ["/model openai/gpt-5", "two", "/rewind 1 conversation"]],
])("a resumed session keeps the choice of /model, %s", async (_, inputs) => {
  using scratch = createScratch();
  await using server = await startModelServer(() => ({ text: "ok" }));
  const options = { cwd: scratch.project, env: { ...scratch.env, ...server.env } };
  await using first = await InteractiveSession.create(options);
  for (const input of ["one", ...inputs]) await first.send(input);
  await first.close();

  await using resumed = await InteractiveSession.create({ ...options, continue: true });
  await resumed.send("go on");
  expect([server.requests[0].protocol, server.requests.at(-1).body.model]).toEqual(["anthropic", "gpt-5"]);
  expect(server.violations).toEqual([]);
});
