import { createScratch, runHaru, startModelServer, startTui } from "@haru/testkit";
import { expect, test } from "vitest";
import { sampleSkills } from "./test-skills.ts";

const SCRIPT = ["--allowedTools", "RunSkill(weather)", "-p"];

test("with -p, a question is answered by the next run, and never asked again", async () => {
  using scratch = createScratch(sampleSkills());
  await using server = await startModelServer([{ text: "Mild." }]);
  const say = async (...args) => (await runHaru(scratch, [...SCRIPT, ...args], { env: server.env })).stdout;
  expect(await say("weather")).toBe("Where do you live?\n");
  expect(await say("-c", "부산")).toBe('ran with {"region":"부산"}\n');
  expect(await say("-c", "Is it cold?")).toBe("Mild.\n");
  expect(await say("Weather.")).toBe('ran with {"region":"부산"}\n');
  expect(server.requests).toHaveLength(1);
  expect(server.violations).toEqual([]);
});

test("piped input is neither a phrase, nor a hint, nor an answer", async () => {
  using scratch = createScratch(sampleSkills());
  await using server = await startModelServer(() => ({ text: "Read." }));
  const pipe = async (stdin, ...args) =>
    (await runHaru(scratch, [...SCRIPT, ...args], { env: server.env, stdin })).stdout;
  expect(await pipe("weather in Oslo")).toBe("Read.\n");
  expect(await pipe("bring an umbrella")).toBe("Read.\n");
  await pipe(undefined, "weather");
  expect(await pipe("Oslo", "-c")).toBe("Read.\n");
  expect(server.requests).toHaveLength(3);
  expect(server.violations).toEqual([]);
});

test("the small model's retries count towards its limit", async () => {
  using scratch = createScratch(sampleSkills());
  await using server = await startModelServer(({ body }) =>
    body.model.includes("haiku") ? { error: "rate_limit", retryAfterSeconds: 30 } : { text: "Perhaps." },
  );
  const run = await runHaru(scratch, ["-p", "do I need an umbrella"], { env: server.env });
  expect(run).toEqual({ code: 0, stdout: "Perhaps.\n", stderr: "" });
  expect(server.requests).toHaveLength(2);
  expect(server.violations).toEqual([]);
});

test("on screen, a claim with no call behind it is followed by the truth", async () => {
  await using tui = await startTui([{ text: "1" }, { text: "I have sent it!" }], { files: sampleSkills() });
  tui.terminal.type("drop Mina a text about dinner\r");
  expect(await tui.idleAfter("changed anything")).toMatch(/I have sent it!.*Nothing was done/s);
  expect(tui.server.requests[0].body.model).toContain("haiku");
  expect(tui.server.violations).toEqual([]);
});
