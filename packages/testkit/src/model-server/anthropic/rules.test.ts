import { expect, test } from "vitest";
import { play, verdict } from "../test-client.ts";

const OLD = "claude-haiku-4-5";
const text = (value, extra) => ({ type: "text", text: value, ...extra });
const user = (...content) => ({ role: "user", content });
const assistant = (...content) => ({ role: "assistant", content });
const system = { role: "system", content: "Be brief." };
const call = (id, extra) => ({ type: "tool_use", id, name: "Read", input: {}, ...extra });
const result = (id, extra) => ({ type: "tool_result", tool_use_id: id, content: "done", ...extra });
const tool = (extra, schema) => ({ name: "Read", input_schema: { type: "object", ...schema }, ...extra });
const hi = user(text("hi"));
const base = { model: "claude-sonnet-5-6", max_tokens: 4096, stream: true, tools: [tool()], messages: [hi] };

const history = (...messages) => ({ messages });
const says = (...blocks) => history(user(...blocks));
const round = (calls, ...answer) => history(hi, assistant(...calls), user(...answer));
const answered = (extra) => round([call("a")], result("a", extra));
const called = (id, extra) => round([call(id, extra)], result(id));
const tools = (count, extra, schema) => ({
  tools: Array.from({ length: count }, (_, n) => tool({ name: `t${n}`, ...extra }, schema)),
});
const thinks = (model, type, extra) => ({ model, thinking: { type, ...extra } });
const effort = (model, level) => ({ model, output_config: { effort: level } });
const forced = (model) => ({ model, tool_choice: { type: "any" } });
const marked = (ttl) => text("x", { cache_control: { type: "ephemeral", ttl } });
const times = (count, block) => Array(count).fill(block);

function png(side, mediaType = "image/png", size = 24) {
  const bytes = Buffer.alloc(size);
  bytes.write("\x89PNG", "latin1");
  bytes.writeUInt32BE(side, 16);
  return { type: "image", source: { type: "base64", media_type: mediaType, data: bytes.toString("base64") } };
}

async function thinkingAfter(messages, reasoning) {
  const events = await play("anthropic", { ...base, messages }, { reasoning });
  return { type: "thinking", thinking: reasoning, signature: events.find((e) => e.delta?.signature).delta.signature };
}

const first = await thinkingAfter([hi], "");
const opening = [hi, assistant(first, text("one")), hi];
const second = await thinkingAfter(opening, "Hmm.");
const thought = (a, b, start = hi) =>
  history(start, assistant(...a, text("one")), hi, assistant(...b, text("two")), hi);
const signed = thought([first], [second]);
const optional = { properties: { a: { type: "string" } } };
const document = { type: "document", source: { type: "text", media_type: "text/plain", data: "x" } };

test.each([
  ["A1", "no model", { model: undefined }, {}],
  ["A1", "no messages", history(), {}],
  ["A1", "too much output", { model: OLD, max_tokens: 64_001 }, { model: OLD, max_tokens: 64_000 }],
  ["A1", "an unknown field", { effort: "low" }, {}],
  ["A1", "bookkeeping in a block", says(text("x", { source: "user" })), says(text("x"))],
  ["A2", "a temperature", { temperature: 1 }, {}],
  [
    "A3",
    "an unanswered call",
    round([call("a"), call("b")], result("a")),
    round([call("a"), call("b")], result("b"), result("a")),
  ],
  [
    "A3",
    "text before a result",
    round([call("a")], text("x"), result("a")),
    round([call("a")], result("a"), text("x")),
  ],
  ["A3", "an orphan result", says(result("a")), answered()],
  ["A3", "a second result", round([call("a")], result("a"), result("a")), answered()],
  [
    "A3",
    "a reused id",
    history(...answered().messages, ...answered().messages),
    history(...answered().messages, ...called("b").messages),
  ],
  ["A4", "a foreign id", called("a|b"), called("a-b")],
  ["A4", "input as text", called("a", { input: "{}" }), called("a")],
  ["A4", "two tools of one name", { tools: [tool(), tool()] }, tools(2)],
  ["A5", "a blank block", says(text(" \n")), says(text(" x"))],
  ["A5", "a blank system prompt", { system: "" }, { system: "x" }],
  ["A5", "an empty message", history(hi, user()), history(hi, hi)],
  ["A6", "an image in an error", answered({ is_error: true, content: [png(1)] }), answered({ content: [png(1)] })],
  ["A6", "an empty error", answered({ is_error: true, content: [] }), answered({ is_error: true })],
  ["A6", "is_error beside status", answered({ is_error: true, status: "error" }), answered({ status: "error" })],
  ["A7", "prefill", history(hi, assistant(text("x"))), { model: OLD, ...history(hi, assistant(text("x"))) }],
  ["A7", "an assistant first", history(assistant(text("x")), hi), {}],
  ["A8", "changed thinking", thought([first], [{ ...second, thinking: "Hm." }]), signed],
  ["A8", "a missing signature", thought([first], [{ ...second, signature: "" }]), signed],
  [
    "A8",
    "another model's thinking",
    { ...signed, model: "claude-opus-5-6" },
    { ...thought([], []), model: "claude-opus-5-6" },
  ],
  ["A8", "leaving out an empty thinking block", thought([], [second]), thought([], [])],
  ["A9", "a changed system prompt", { ...signed, system: "x" }, signed],
  [
    "A9",
    "changed tools",
    { ...signed, ...tools(2) },
    { ...signed, tools: [tool({ cache_control: { type: "ephemeral" } })] },
  ],
  [
    "A9",
    "a changed message",
    thought([first], [second], user(text("ho"))),
    thought([first], [second], { role: "user", content: "hi" }),
  ],
  [
    "A10",
    "a budget on a new model",
    thinks(base.model, "enabled", { budget_tokens: 1024 }),
    thinks(OLD, "enabled", { budget_tokens: 1024 }),
  ],
  [
    "A10",
    "a budget as large as the output",
    thinks(OLD, "enabled", { budget_tokens: 4096 }),
    thinks(OLD, "enabled", { budget_tokens: 4095 }),
  ],
  ["A10", "adaptive thinking on an old model", thinks(OLD, "adaptive"), thinks("claude-next", "adaptive")],
  ["A10", "disabled thinking", thinks("claude-fable-5-2", "disabled"), thinks("claude-haiku-5-5", "disabled")],
  ["A10", "between_tools", thinks(base.model, "between_tools"), thinks("claude-sonnet-5-5", "between_tools")],
  ["A11", "xhigh on 4.6", effort("claude-opus-4-6", "xhigh"), effort("claude-opus-4-7", "xhigh")],
  ["A11", "effort on an old model", effort(`${OLD}-20251001`, "low"), effort("claude-haiku-5-5", "low")],
  ["A12", "a forced call", forced("claude-opus-5-5"), forced(OLD)],
  ["A13", "removing the tools", { ...answered(), tools: undefined }, { ...answered(), tool_choice: { type: "none" } }],
  ["A14", "a union at the root", tools(1, {}, { anyOf: [] }), tools(1, {}, { properties: { anyOf: { anyOf: [] } } })],
  [
    "A14",
    "an odd property key",
    tools(1, {}, { properties: { "a b": {} } }),
    tools(1, {}, { properties: { "-i": {} } }),
  ],
  ["A15", "21 strict tools", tools(21, { strict: true }), tools(20, { strict: true })],
  ["A15", "17 optional parameters", tools(17, { strict: true }, optional), tools(16, { strict: true }, optional)],
  ["A15", "nullable", tools(1, { strict: true }, { nullable: true }), tools(1, {}, { nullable: true })],
  [
    "A16",
    "a fifth mark",
    { ...says(...times(4, marked())), cache_control: { type: "ephemeral" } },
    says(...times(4, marked())),
  ],
  ["A16", "a mark on thinking", thought([first], [{ ...second, cache_control: { type: "ephemeral" } }]), signed],
  ["A16", "a long mark after a short one", says(marked(), marked("1h")), says(marked("1h"), marked())],
  ["A17", "a huge image", says(png(8001)), says(png(8000))],
  ["A17", "a large image among many", says(...times(21, png(2001))), says(...times(20, png(2001)))],
  ["A17", "too many images", says(...times(601, png(1))), says(...times(600, png(1)))],
  ["A17", "a wrong media type", says(png(1, "image/jpeg")), says(png(1))],
  ["A17", "an image too heavy as base64", says(png(1, "image/png", 4e6)), says(png(1, "image/png", 3.9e6))],
  ["A17", "a request over 32 MB", says(text("x".repeat(32 * 2 ** 20))), {}],
  ["A18", "a lone surrogate", says(text("\\\ud842")), says(text("𠮷 \\ud842"))],
  ["A18", "an assistant's document", history(hi, assistant(document), hi), says(document)],
  [
    "A18",
    "citations on user text",
    says(text("x", { citations: [] })),
    history(hi, assistant(text("x", { citations: [] })), hi),
  ],
  ["A19", "a system message first", history(system, hi), history(hi, system)],
  ["A19", "a system message before the user's", history(hi, system, hi), history(hi, system, assistant(text("x")), hi)],
  ["A19", "a system message on an old model", { model: OLD, ...history(hi, system) }, history(hi, system)],
])("%s refuses %s", async (rule, _, broken, valid) => {
  expect(await verdict("anthropic", { ...base, ...broken })).toMatch(`400 ${rule}: `);
  expect(await verdict("anthropic", { ...base, ...valid })).toBe("200");
});

test("drop_block needs its beta, and does not excuse a moved prefix", async () => {
  const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
  const beta = { "anthropic-beta": "thinking-binding-controls-2026-08-01" };
  const body = { ...base, ...signed, thinking };
  expect(await verdict("anthropic", body, beta)).toBe("200");
  expect(await verdict("anthropic", body)).toMatch("400 A9: block_binding needs");
  expect(await verdict("anthropic", { ...body, system: "x" }, beta)).toMatch("bound to a different conversation");
});
