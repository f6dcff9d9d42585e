import { createScratch, runHaru, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";

const COUNT = { type: "object", properties: { n: { type: "integer" } }, required: ["n"], additionalProperties: false };
const TREES = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "array",
  items: { $ref: "#/definitions/tree" },
  definitions: {
    tree: { type: "object", properties: { kind: { const: "t" }, mail: { format: "email" }, below: { $ref: "#" } } },
  },
};
const give = (input) => ({ calls: [{ name: "StructuredOutput", input }] });
const END = { text: "Done." };

async function run(schema, script, ...flags) {
  using scratch = createScratch();
  await using server = await startModelServer(script);
  const args = ["-p", "go", "--json-schema", JSON.stringify(schema), "--output-format", "json", ...flags];
  const { code, stdout, stderr } = await runHaru(scratch, args, { env: server.env });
  expect(server.violations).toEqual([]);
  return { code, stderr, result: stdout && JSON.parse(stdout), requests: server.requests };
}

test.concurrent.each(["anthropic/claude-sonnet-5-6", "gpt-6.2-sol", "gemini-4-hydrogen", "local/small"])(
  "%s is reminded and corrected until it gives a list that fits",
  async (model) => {
    const value = [{ kind: "t", mail: "formats are not checked", below: [{ kind: "t" }] }];
    const script = [END, give({ value: [{ below: [{ kind: "x" }] }] }), give({ value }), END];
    const { result, requests } = await run(TREES, script, "--model", model);
    expect(result).toMatchObject({ is_error: false, structured_output: value, result: JSON.stringify(value) });
    expect(requests[1].text).toContain("not given your answer");
    expect(requests[2].text).toContain("/0/below/0/kind must be equal to constant");
  },
);

test.each([
  [{ type: "boolean" }, false],
  [{ type: "null" }, null],
  [{ type: "array", items: { $ref: "#one" }, $defs: { one: { $anchor: "one", const: 1 } } }, [1]],
])("%j takes %j", async (schema, value) => {
  expect((await run(schema, [give({ value }), END])).result.structured_output).toEqual(value);
});

test.each([
  ["wrong answers", () => give({ n: "1" })],
  ["no answer", () => END],
  ["both", (_, index) => (index % 2 ? END : give({}))],
])("five tries with %s are a failure", async (_, script) => {
  const { code, result, requests } = await run(COUNT, script);
  expect(result).toMatchObject({ subtype: "error_max_structured_output_retries", is_error: true });
  expect([code, requests.length, result.structured_output]).toEqual([1, 5, undefined]);
});

test("text output is the value alone, for an agent with no tools and one round", async () => {
  const agents = JSON.stringify({ one: { description: "d", prompt: "p", tools: [] } });
  const flags = ["--output-format", "text", "--agents", agents, "--agent", "one", "--max-turns", "1"];
  expect(await run(COUNT, [give({ n: 1 }), END], ...flags)).toMatchObject({ code: 0, result: { n: 1 } });
});

test("an answer that used up the budget is kept", async () => {
  const { code, result } = await run(COUNT, [give({ n: 1 })], "--max-budget-usd", "0.000001");
  expect([code, result.structured_output]).toEqual([0, { n: 1 }]);
});

test.each([[{ type: "thing" }], [{ $ref: "other.json" }], [{ pattern: "(" }], [[]]])(
  "%j is refused",
  async (schema) => {
    expect(await run(schema, [])).toMatchObject({ code: 2, stderr: expect.stringMatching(/schema/i), requests: [] });
  },
);

test("a resumed session shows the new schema", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([give({ n: 1 }), END, give({ value: "a" }), END]);
  await runHaru(scratch, ["-p", "go", "--json-schema", JSON.stringify(COUNT)], { env: server.env });
  const again = await runHaru(scratch, ["-c", "-p", "go", "--json-schema", '{"type":"string"}'], { env: server.env });
  expect(again.stdout).toBe('"a"\n');
  const shown = server.requests[2].body.tools.find(({ name }) => name === "StructuredOutput");
  expect(shown.input_schema.properties).toEqual({ value: { type: "string" } });
  expect(server.violations).toEqual([]);
});
