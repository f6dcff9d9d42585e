import { describe, expect, test } from "vitest";
import { textBlock } from "../model/messages.ts";
import type { Effort } from "../model/model.ts";
import { buildRequest as anthropic } from "./anthropic/request.ts";
import { buildRequest as chat } from "./chat/request.ts";
import { buildRequest as gemini } from "./gemini/request.ts";
import type { Prompt, Turn } from "./history.ts";
import { buildRequest as responses } from "./responses/request.ts";

const model = (id: string, provider = "p") => ({
  provider,
  id,
  contextWindow: 200_000,
  maxOutput: 8_000,
  images: true,
});
const user = (text: string): Turn => ({ role: "user", content: [textBlock(text)] });
const prompt = (effort?: Effort, turns = [user("hi")]): Prompt => ({
  system: "Be brief.",
  tools: [],
  cacheKey: "s",
  effort,
  turns,
});

describe("effort", () => {
  test.each([
    ["claude-sonnet-5-6", "xhigh"],
    ["claude-new", "xhigh"],
    ["claude-opus-4-7", "xhigh"],
    ["claude-opus-4-6", "high"],
  ])("%s thinks adaptively at %s", (id, effort) => {
    expect(anthropic(prompt("xhigh"), model(id))).toMatchObject({
      thinking: { type: "adaptive" },
      output_config: { effort },
    });
  });

  test.each(["claude-haiku-4-5", "claude-haiku-4-5-20251001", "claude-sonnet-4-20250514"])("%s gets a budget", (id) => {
    const body = anthropic(prompt("max"), model(id));
    expect(body.thinking).toMatchObject({ type: "enabled", budget_tokens: 4_000 });
    expect(body).not.toHaveProperty("output_config");
    expect(anthropic(prompt(), model(id))).not.toHaveProperty("thinking");
  });

  test("OpenAI models that cannot reason are not asked to", () => {
    expect(responses(prompt("max"), model("gpt-6.2-sol")).reasoning).toEqual({ effort: "high", summary: "auto" });
    expect(responses(prompt("max"), model("gpt-4.1"))).not.toHaveProperty("reasoning");
  });

  test.each([
    ["gemini-4-hydrogen", { thinkingLevel: "MEDIUM" }],
    ["gemini-helium", { thinkingLevel: "MEDIUM" }],
    ["gemini-2.5-flash", { thinkingBudget: 8_192 }],
  ])("%s gets %j", (id, depth) => {
    expect(gemini(prompt("medium"), model(id))).toHaveProperty("generationConfig.thinkingConfig", {
      includeThoughts: true,
      ...depth,
    });
  });

  test.each([
    ["openrouter", { reasoning: { effort: "medium" } }],
    ["deepseek", { thinking: { type: "enabled" }, reasoning_effort: "high" }],
    ["ollama", { reasoning_effort: "medium" }],
  ])("%s gets %j", (provider, options) => {
    expect(chat(prompt("medium"), model("m", provider))).toMatchObject(options);
  });
});

test("a Chat server gets an output limit only where it fits beside the prompt", () => {
  const small = { ...model("m"), contextWindow: 10_000 };
  expect(chat(prompt(), small).max_tokens).toBe(8_000);
  expect(chat(prompt(undefined, [user("값".repeat(2_500))]), small)).not.toHaveProperty("max_tokens");
});

test("Claude gets cache marks on the system prompt and the last two requests' ends, also through OpenRouter", () => {
  const answer: Turn = { role: "assistant", text: "ok", calls: [], results: [] };
  const long = prompt(undefined, [user("one"), answer, user("two"), answer, user("three")]);
  const marked = (body: object) =>
    [...JSON.stringify(body).matchAll(/"text":"([^"]*)","cache_control"/g)].map((match) => match[1]);
  expect(marked(anthropic(long, model("claude-sonnet-5-6")))).toEqual(["Be brief.", "two", "three"]);
  expect(marked(chat(long, model("anthropic/claude-sonnet-5.6", "openrouter")))).toEqual(["Be brief.", "two", "three"]);
  expect(marked(chat(long, model("qwen/qwen3", "openrouter")))).toEqual([]);
});
