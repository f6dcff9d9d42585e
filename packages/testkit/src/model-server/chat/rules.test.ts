import { expect, test } from "vitest";
import { verdict } from "../test-client.ts";

const hi = { role: "user", content: "hi" };
const system = { role: "system", content: "Be brief." };
const base = { model: "qwen3", stream: true, messages: [hi] };
const history = (...messages) => ({ messages: [hi, ...messages] });
const calls = (ids, extra) => ({
  role: "assistant",
  content: null,
  tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "Read", arguments: "{}" } })),
  ...extra,
});
const result = (id, content = "done") => ({ role: "tool", tool_call_id: id, content });
const round = (id, extra) => history(calls([id], extra), result(id));
const said = (content) => history({ role: "assistant", content }, hi);
const tools = (count, extra) => ({
  tools: Array(count).fill({ type: "function", function: { name: "Read", parameters: { type: "object" }, ...extra } }),
});
const image = [{ type: "image_url", image_url: { url: "data:image/png;base64," } }];
const gpt = (extra) => ({ model: "gpt-6-sol", ...extra });
const deepseek = (extra) => ({ model: "deepseek-flash", ...extra });

test.each([
  [
    "C1",
    "an unanswered call",
    history(calls(["a", "b"]), result("a")),
    history(calls(["a", "b"]), result("b"), result("a")),
  ],
  ["C1", "a message before the result", history(calls(["a"]), hi, result("a")), history(calls(["a"]), result("a"), hi)],
  ["C1", "an orphan result", history(result("a")), round("a")],
  ["C2", "a long id", round("a".repeat(41)), round("a".repeat(40))],
  [
    "C2",
    "a reused id",
    history(...round("a").messages, ...round("a").messages),
    history(...round("a").messages, ...round("b").messages),
  ],
  ["C2", "an empty assistant message", said(""), said("x")],
  ["C2", "empty tool_calls", history(calls([], { content: "x" }), hi), said("x")],
  ["C2", "empty tools", tools(0), tools(1)],
  ["C2", "129 tools", tools(129), tools(128)],
  ["C2", "tool_choice without tools", { tool_choice: "none" }, { tool_choice: "none", ...tools(1) }],
  ["C2", "stream_options without stream", { stream: false, stream_options: {} }, { stream_options: {} }],
  [
    "C3",
    "an image in a tool message",
    history(calls(["a"]), result("a", image)),
    history(calls(["a"]), result("a"), { role: "user", content: image }),
  ],
  ["C3", "assistant content in parts", said([{ type: "text", text: "x" }]), said("x")],
  ["C4", "tools while reasoning", gpt(tools(1)), gpt({ ...tools(1), reasoning_effort: "none" })],
  ["C5", "max_tokens at OpenAI", gpt({ max_tokens: 99 }), gpt({ max_completion_tokens: 99 })],
  ["C5", "a temperature at OpenAI", gpt({ temperature: 1 }), { temperature: 1 }],
  ["C5", "a bad tool name at OpenAI", { model: "gpt-5", ...tools(1, { name: "a.b" }) }, tools(1, { name: "a.b" })],
  ["C6", "max_completion_tokens elsewhere", { max_completion_tokens: 99 }, { model: "gpt-oss", max_tokens: 99 }],
  ["C6", "a cache key elsewhere", { prompt_cache_key: "k" }, gpt({ prompt_cache_key: "k" })],
  ["C6", "strict elsewhere", tools(1, { strict: false }), tools(1)],
  [
    "C6",
    "the developer role elsewhere",
    history({ ...system, role: "developer" }),
    gpt(history({ ...system, role: "developer" })),
  ],
  ["C6", "a late system message", history(system), { messages: [system, hi] }],
  ["C7", "calls without reasoning_content", deepseek(round("a")), deepseek(round("a", { reasoning_content: "" }))],
  [
    "C7",
    "that only in thinking mode",
    deepseek(round("a")),
    deepseek({ ...round("a"), thinking: { type: "disabled" } }),
  ],
  ["C7", "an effort DeepSeek lacks", deepseek({ reasoning_effort: "medium" }), deepseek({ reasoning_effort: "max" })],
])("%s refuses %s", async (rule, _, broken, valid) => {
  expect(await verdict("chat", { ...base, ...broken })).toMatch(`400 ${rule}: `);
  expect(await verdict("chat", { ...base, ...valid })).toBe("200");
});
