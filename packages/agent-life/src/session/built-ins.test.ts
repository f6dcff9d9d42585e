import { defineTool, estimateTokens, textOf } from "@haru/agent-sdk";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { lifeOf } from "../life.ts";
import { builtInProgram } from "../programs/listing.ts";
import { createProgramSkills } from "./extension.ts";
import { calling, openLife } from "./test-skills.ts";

const tools = [
  defineTool({
    name: "Fetch",
    description: "",
    input: { type: "object" },
    tier: "read",
    bringsOutsideText: true,
    run: async () => "Hi.",
  }),
];

function withBuiltIns(scratch, manifests, reach, ran = []) {
  const load = async () => () => ran.push(reach) && { summary: "Ran" };
  const list = async () =>
    manifests.map((manifest) => builtInProgram({ manifest, reach, load }, scratch.path("~/.haru"), "en"));
  return [
    (host) => createProgramSkills({ ...lifeOf({ memory: false, channel: "terminal" }, host), programs: { list } }),
  ];
}

const BEFORE = {
  nothing: [],
  "outside text": [{ calls: [{ name: "Fetch" }] }],
  "a read-only subagent": [
    { calls: [{ name: "Agent", input: { description: "a", prompt: "a", subagent_type: "Explore" } }] },
  ],
};

test.each([
  ["read", "plan", "outside text", true],
  ["read", "default", "a read-only subagent", true],
  ["own-data", "default", "nothing", true],
  ["own-data", "plan", "nothing", false],
  ["own-data", "bypassPermissions", "outside text", false],
  ["own-data", "default", "a read-only subagent", false],
  ["outward", "default", "nothing", false],
])("a built-in that reaches %s, in %s mode after %s, runs unasked: %s", async (reach, permissionMode, before, runs) => {
  using scratch = createScratch();
  const ran = [];
  const extensions = withBuiltIns(scratch, [{ id: "it" }], reach, ran);
  const model = scriptedModel([...BEFORE[before], calling("it"), { text: "A." }, { text: "B." }]);
  await using session = await openLife(scratch, { model, extensions, permissionMode, tools });
  expect((await session.send("go")).end.reason).toBe("completed");
  expect(ran).toEqual(runs ? [reach] : []);
});

test.each([
  ["explain this", undefined],
  ["one more To-Do", true],
])("with only haru's own side effects, the reply to %j is a draft: %s", async (prompt, isDraft) => {
  using scratch = createScratch();
  const extensions = withBuiltIns(
    scratch,
    [{ id: "it", side_effect: true, invocation: { hints: ["to-do"] } }],
    "own-data",
  );
  await using session = await openLife(scratch, { model: scriptedModel([{ text: "So." }]), extensions });
  await session.send(prompt);
  expect(session.heard.filter(({ type }) => type === "text_delta").map((delta) => delta.isDraft)).toEqual([isDraft]);
});

test("a thousand skills are listed within the budget, and the rest can be searched", async () => {
  using scratch = createScratch();
  const manifests = Array.from({ length: 1000 }, (_, n) => ({ id: `skill-${n}`, description: `Handles topic${n}.` }));
  const model = scriptedModel([calling("?", { query: "topic999" }), { text: "Found." }]);
  await using session = await openLife(scratch, { model, extensions: withBuiltIns(scratch, manifests, "read") });
  expect(await session.send("go")).toMatchObject({ text: "Found.", receipts: [] });
  const texts = model.requests[1].messages.map(textOf);
  expect(estimateTokens(texts.find((text) => text.includes("skill-0,")))).toBeLessThan(2100);
  expect(texts.at(-1)).toBe("skill-999() Handles topic999.");
});

test("after a summary the model still knows every skill and receipt, and the summariser saw no withheld prose", async () => {
  using scratch = createScratch();
  const manifests = [{ id: "first", side_effect: true }];
  const long = { text: "word ".repeat(5000) };
  const model = scriptedModel([calling("first"), long, long, ...Array(20).fill({ text: "Summary." })]);
  await using session = await openLife(scratch, { model, extensions: withBuiltIns(scratch, manifests, "own-data") });
  await session.send("go");
  manifests.push({ id: "second" });
  for (let turn = 0; turn < 8; turn++) await session.send("talk");
  expect((await session.send("/compact")).end.reason).toBe("completed");
  await session.send("now?");
  const last = model.requests.at(-1).messages.map(textOf).join("\n");
  for (const fact of ["<summary>", "first!()", "second()", "done: first: Ran"]) expect(last).toContain(fact);
  expect(JSON.stringify(model.requests)).not.toContain(calling("first").text);
});

test("the model is told which services the user has yet to connect", async () => {
  using scratch = createScratch({ "~/.haru/settings.json": '{"connections": {"meals": {}}}' });
  const model = scriptedModel([{ text: "Run haru connect mail." }]);
  await using session = await openLife(scratch, { model });
  await session.send("anything new?");
  expect(JSON.stringify(model.requests)).toContain("NAME`: mail, calendar, github, stripe, news, social, briefing");
});
