import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import * as old from "zod/v3";
import { defineTool, query } from "./index.ts";

const base = { name: "Count", description: "Counts.", input: z.object({}), run: () => "done" };

async function use(definition, inputs, options = {}) {
  using scratch = createScratch();
  const model = scriptedModel([{ calls: inputs.map((input) => ({ name: "Count", input })) }, { text: "ok" }]);
  const tools = [defineTool({ ...base, ...definition })];
  await query({ prompt: "go", cwd: scratch.project, env: scratch.env, model, tools, ...options });
  const { messages, tools: specs } = model.requests[1];
  return {
    schema: specs.find(({ name }) => name === "Count").inputSchema,
    sent: messages.find(({ role }) => role === "assistant").content.map(({ input }) => input),
    results: messages.filter(({ role }) => role === "tool").map(({ content }) => content[0].text),
  };
}

const properties = { to: { type: "integer", minimum: 1 }, by: { type: "integer", default: 2 } };
const plain = { type: "object", properties, required: ["to"] };

test.each([
  ["zod", z.object({ to: z.int().min(1), by: z.int().default(2) })],
  ["zod/mini", mini.object({ to: mini.int().check(mini.gte(1)), by: mini._default(mini.int(), 2) })],
  ["JSON Schema", plain],
  ["draft 7", { $schema: "http://json-schema.org/draft-07/schema#", ...plain }],
  ["references", { ...plain, properties: { ...properties, to: { $ref: "#/$defs/to" } }, $defs: properties }],
])("a schema in %s is shown, checked and filled in", async (_, input) => {
  const inputs = [{ to: 3 }, { to: "4", by: null }, { to: 0 }, {}];
  const { schema, sent, results } = await use({ input, tier: "read", run: ({ to, by }) => to * by }, inputs);
  expect(schema).toMatchObject(plain);
  expect(results.toSorted()).toEqual([
    "6",
    "8",
    ...Array(2).fill(expect.stringMatching(/^Invalid arguments for Count\. .*to/)),
  ]);
  expect(sent).toEqual([{ to: 3 }, { to: "4", by: null }, { to: 0 }, {}]);
});

test("by default a call needs approval or a rule, and the question shows all of it", async () => {
  const run = vi.fn(() => "done");
  const definition = { input: plain, run };
  expect((await use(definition, [{ to: 1 }])).results[0]).toMatch(/^Denied/);
  expect(run).not.toHaveBeenCalled();
  const approve = vi.fn(async () => ({ allow: true }));
  expect((await use(definition, [{ to: 1 }], { approve })).results).toEqual(["done"]);
  expect(approve.mock.calls[0][0].subject).toBe('{"to":1,"by":2}');
  expect((await use(definition, [{ to: 1 }], { allowedTools: ["Count"] })).results).toEqual(["done"]);
});

test("a rule's pattern matches the subject", async () => {
  const definition = { input: plain, subject: ({ to }) => `to ${to}` };
  const { results } = await use(definition, [{ to: 1 }, { to: 2 }], { allowedTools: ["Count(to 1)"] });
  expect(results).toEqual(["done", expect.stringMatching(/^Denied/)]);
});

test("undo covers the paths of a tool that writes", async () => {
  using scratch = createScratch({ "n.txt": "1" });
  const paths = async () => [scratch.path("n.txt")];
  const tools = [defineTool({ ...base, tier: "write", paths, run: () => scratch.write({ "n.txt": "2" }) })];
  const model = scriptedModel([{ calls: [{ name: "Count" }] }, { text: "ok" }]);
  const options = { cwd: scratch.project, env: scratch.env, model, tools, permissionMode: "acceptEdits" };
  await query({ ...options, prompt: "go" });
  expect(scratch.read("n.txt")).toBe("2");
  await query({ ...options, prompt: "/undo", continue: true });
  expect(scratch.read("n.txt")).toBe("1");
});

test.each([
  [() => ({ content: [{ type: "text", text: "as given" }] }), "as given"],
  [() => ({ content: ["data"] }), '{"content":["data"]}'],
  [() => ({ id: 1, content: [{ type: "text", text: "a" }] }), '{"id":1,"content":[{"type":"text","text":"a"}]}'],
  [async () => [1n], '["1"]'],
  [() => {}, "(no output)"],
  [() => Promise.reject(new Error("No such row.")), "No such row."],
])("the model reads the result of %s", async (run, expected) => {
  expect((await use({ tier: "read", run }, [{}])).results).toEqual([expected]);
});

test("a tool that ignores its signal can still be stopped", async () => {
  const controller = new AbortController();
  const run = () => new Promise(() => controller.abort());
  await expect(use({ tier: "read", run }, [{}], { signal: controller.signal })).rejects.toThrow("Interrupted.");
});

test("an asynchronous check lets nothing through", async () => {
  const { results } = await use({ tier: "read", input: z.object({}).refine(async () => false) }, [{}]);
  expect(results[0]).toContain("asynchronous check");
});

test.each([
  [{ name: "my tool" }, "must be up to 64"],
  [{ name: "bash" }, "already a tool called bash"],
  [{ tier: "readonly" }, "The tier of Count"],
  [{ input: z.string() }, "not an object"],
  [{ input: { to: z.int() } }, '"type": "object"'],
  [{ input: { type: "object", required: "to" } }, "schema is invalid"],
  [{ input: old.object({}) }, "Use zod 4"],
])("a bad definition is refused before any request: %#", async (definition, message) => {
  await expect(use(definition, [])).rejects.toThrow(message);
});
