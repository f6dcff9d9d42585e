import { expect, test } from "vitest";
import { play, verdict } from "../test-client.ts";

const hi = { role: "user", content: [{ type: "input_text", text: "hi" }] };
const tool = (schema, extra) => ({
  tools: [{ type: "function", name: "Read", strict: false, parameters: { type: "object", ...schema }, ...extra }],
});
const property = (schema) => tool({ properties: { a: schema } });
const base = { model: "gpt-6.2-sol", stream: true, store: false, input: [hi], ...tool() };
const input = (...items) => ({ input: [hi, ...items] });
const call = (id, extra) => ({ type: "function_call", call_id: id, name: "Read", arguments: "{}", ...extra });
const output = (id) => ({ type: "function_call_output", call_id: id, output: "done" });
const round = (id, extra) => input(call(id, extra), output(id));
const effort = (model, level) => ({ model, reasoning: { effort: level } });
const part = (role, type) => input({ role, content: [{ type, text: "x" }] });

const events = await play("responses", base, { reasoning: "Hmm.", text: "Reading.", calls: [{ name: "Read" }] });
const [reasoning, message, made] = events.at(-1).response.output;
const unfinished = events.find((event) => event.type === "response.output_item.added").item;
const replay = (...items) => input(...items, output(made.call_id));
const whole = replay(reasoning, message, made);
const anonymous = (item) => ({ ...item, id: undefined });
const alone = (await play("responses", base, { reasoning: "Hmm." })).at(-1).response.output[0];
const closed = { properties: { a: {} }, required: ["a"], additionalProperties: false };

test.each([
  ["R1", "an unanswered call", input(call("a")), round("a")],
  ["R1", "an output before its call", input(output("a"), call("a")), round("a")],
  ["R1", "arguments as an object", round("a", { arguments: {} }), round("a")],
  ["R2", "a long id", round("a".repeat(65)), round("a".repeat(64))],
  ["R2", "a foreign item id", round("a", { id: "toolu_1" }), round("a", { id: "fc_1", status: "completed" })],
  ["R3", "reasoning without its content", replay({ ...reasoning, encrypted_content: undefined }, message, made), whole],
  ["R3", "a reference", input({ type: "item_reference", id: "msg_1" }), {}],
  [
    "R3",
    "no summary",
    replay({ ...reasoning, summary: undefined }, message, made),
    replay({ ...reasoning, summary: [] }, message, made),
  ],
  ["R4", "content taken from the added event", replay(unfinished, message, made), whole],
  ["R5", "reasoning without what followed it", replay(reasoning, made), whole],
  ["R5", "reasoning that nothing followed", input(alone, hi), input(hi)],
  [
    "R5",
    "a call's id without its reasoning",
    replay(anonymous(message), made),
    replay(anonymous(message), anonymous(made)),
  ],
  ["R6", "a temperature while reasoning", { temperature: 1 }, { temperature: 1, ...effort("gpt-6-luna", "none") }],
  ["R6", "effort none", effort("gpt-6.3-astra", "none"), effort("gpt-6.3-astra", "low")],
  ["R6", "effort minimal", effort("gpt-5.4", "minimal"), effort("gpt-5", "minimal")],
  ["R7", "too little output", { max_output_tokens: 15 }, { max_output_tokens: 16 }],
  ["R8", "a dot in a name", tool({}, { name: "a.b" }), tool({}, { name: "a-b" })],
  ["R8", "a union at the root", tool({ oneOf: [] }), property({ oneOf: [] })],
  ["R8", "an array without items", property({ type: ["array", "null"] }), property({ type: "array", items: {} })],
  ["R8", "propertyNames", property({ propertyNames: {} }), tool({ properties: { propertyNames: {} } })],
  ["R8", "lookaround", property({ pattern: "(?!a)" }), property({ pattern: "(?:a)" })],
  ["R9", "leaving strict out", tool({}, { strict: undefined }), tool()],
  [
    "R9",
    "an optional property when strict",
    tool({ ...closed, required: [] }, { strict: true }),
    tool(closed, { strict: true }),
  ],
  ["R10", "output_text from the user", part("user", "output_text"), part("user", "input_text")],
  ["R10", "input_text from the assistant", part("assistant", "input_text"), part("assistant", "output_text")],
  ["R11", "a lost phase", replay(reasoning, { ...message, phase: undefined }, made), whole],
  ["R11", "a lost status", replay(reasoning, message, { ...made, status: undefined }), whole],
  ["R11", "changed instructions", { ...whole, instructions: "x" }, whole],
  ["R11", "changed input", replay(hi, reasoning, message, made), { input: [...whole.input, hi] }],
  ["R11", "another model's reasoning", { ...whole, model: "gpt-6-luna" }, whole],
  ["R11", "removing the tools", { ...round("a"), tools: [] }, { ...whole, tool_choice: "none" }],
])("%s refuses %s", async (rule, _, broken, valid) => {
  expect(await verdict("responses", { ...base, ...broken })).toMatch(`400 ${rule}: `);
  expect(await verdict("responses", { ...base, ...valid })).toBe("200");
});
