import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@haru/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { callsOf, textBlock, textOf } from "../model/messages.ts";
import type { ModelEvent, Protocol } from "../model/model.ts";
import { connectModel } from "./connect.ts";

const FOLDER = join(import.meta.dirname, "../../../../../shared/data/recorded-streams");
const PROTOCOLS: Record<string, Protocol> = {
  "anthropic-messages": "anthropic",
  "openai-responses": "responses",
  "openai-chat": "chat",
  gemini: "gemini",
};

interface Expected {
  stop?: string;
  /** Its length and how it ends. */
  text?: [number, string];
  reasoningLength?: number;
  calls?: [name: string, input: object | "defective"][];
  /** Input, cache read, output. */
  tokens?: [number, number, number];
  costUsd?: number;
  /** The lengths of the signatures and encrypted blocks that are kept. */
  sealed?: number[];
  error?: [kind: string, says: string];
}

const LABELS: Expected["calls"] = [
  ["lookup_harbor_label", {}],
  ["lookup_orchard_label", {}],
];

const RECORDINGS: Record<string, Expected> = {
  "anthropic-messages/text.jsonl": { stop: "end", text: [108, "help you with?"], tokens: [12, 0, 30] },
  "anthropic-messages/text-then-tool-no-args.jsonl": {
    text: [35, "for you."],
    calls: [["updateIssueList", {}]],
    tokens: [565, 0, 48],
  },
  "anthropic-messages/thinking-then-tool.sse": {
    reasoningLength: 180,
    calls: [["fixed_version", {}]],
    sealed: [524],
    tokens: [598, 0, 92],
  },
  "anthropic-messages/redacted-thinking.sse": {
    stop: "end",
    text: [359, "question?"],
    sealed: [744, 296],
    tokens: [92, 0, 189],
  },
  "anthropic-messages/parallel-tools.sse": {
    calls: [
      ["pelican_name_generator", {}],
      ["pelican_name_generator", {}],
    ],
    tokens: [542, 0, 62],
  },
  "anthropic-messages/max-tokens-mid-tool.sse": {
    stop: "max_tokens",
    text: [135, "now."],
    calls: [["make_file", "defective"]],
    tokens: [450, 0, 124],
  },
  "anthropic-messages/refusal-after-partial-output.sse": {
    stop: "refusal",
    text: [54, "and how"],
    sealed: [445, 459],
    tokens: [28, 0, 106],
  },
  "anthropic-messages/context-overflow.400.json": { error: ["overflow", "3333404"] },
  "anthropic-messages/bad-effort.400.json": { error: ["request", "xhigh"] },

  "openai-responses/text.sse": { stop: "end", text: [31, "Paris."], tokens: [278, 0, 9] },
  "openai-responses/reasoning-encrypted-then-tool.jsonl": {
    reasoningLength: 163,
    calls: [["calculator", { a: 12, b: 7, op: "add" }]],
    sealed: [1060],
    tokens: [134, 0, 28],
  },
  "openai-responses/phase-commentary.jsonl": { stop: "end", text: [1640, "timestamps."], tokens: [4040, 3072, 463] },
  "openai-responses/parallel-tools.sse": { calls: LABELS, tokens: [160, 0, 49] },
  "openai-responses/incomplete-mid-tool.sse": {
    stop: "max_tokens",
    calls: [["add", "defective"]],
    tokens: [83, 0, 16],
  },
  "openai-responses/refusal.sse": { stop: "refusal", text: [36, "that."], tokens: [43, 0, 11] },
  "openai-responses/error-mid-stream-quota.jsonl": { error: ["quota", "current quota"] },
  "openai-responses/context-overflow.400.json": { error: ["overflow", "context window"] },

  "openai-chat/text.sse": { stop: "end", text: [159, "weather app."], tokens: [14, 0, 30] },
  "openai-chat/parallel-tools.sse": {
    calls: [
      ["GetWeatherArgs", { city: "Edinburgh", country: "GB", units: "c" }],
      ["get_stock_price", { ticker: "AAPL", exchange: "NASDAQ" }],
    ],
    tokens: [149, 0, 60],
  },
  "openai-chat/refusal.sse": { stop: "refusal", text: [44, "request."], tokens: [79, 0, 11] },
  "openai-chat/deepseek-reasoning-then-tool.jsonl": {
    reasoningLength: 191,
    calls: [["weather", { location: "San Francisco" }]],
    tokens: [19, 320, 83],
  },
  "openai-chat/openrouter-reasoning-details-tool.sse": {
    reasoningLength: 211,
    calls: [["reasoning_weather", { city: "Berlin" }]],
    sealed: [512],
    tokens: [626, 0, 106],
    costUsd: 0.001156,
  },
  "openai-chat/openrouter-error-mid-stream.sse": { error: ["request", "limit reached"] },
  "openai-chat/ollama-reasoning-then-tool.sse": {
    reasoningLength: 81,
    calls: [["weather", { latitude: "52.5200", longitude: "13.4050" }]],
    tokens: [169, 0, 55],
  },
  "openai-chat/llamacpp-length-mid-tool.sse": {
    stop: "max_tokens",
    calls: [["record", "defective"]],
    tokens: [1, 164, 20],
  },
  "openai-chat/llamacpp-context-overflow.400.json": { error: ["overflow", "512 tokens"] },
  "openai-chat/deepseek-context-overflow.400.json": { error: ["overflow", "1048565"] },
  "openai-chat/ollama-context-overflow.400.json": { error: ["overflow", "1119046"] },

  "gemini/text.jsonl": { stop: "end", text: [55, "**y"], sealed: [916], tokens: [9, 0, 208] },
  "gemini/thought-summary-then-tool.sse": {
    reasoningLength: 765,
    calls: [["now", {}]],
    sealed: [1140],
    tokens: [38, 0, 174],
  },
  "gemini/tool-with-signature.sse": { calls: [["get_country", {}]], sealed: [1408], tokens: [29, 0, 212] },
  "gemini/parallel-tools.sse": { calls: LABELS, tokens: [170, 0, 26] },
  "gemini/max-tokens.sse": { stop: "max_tokens", text: [122, "smell of"], tokens: [15, 0, 24] },
  "gemini/prompt-blocked.sse": { stop: "refusal", tokens: [0, 0, 0] },
  // The SDK sees the trailing error only if it comes as a chunk of its own. Both kinds are retried.
  "gemini/error-mid-stream.sse": { error: ["server|network", "ry again"] },
  "gemini/quota-retry-info.429.json": { error: ["rate_limit", "input_token_count"] },
  "gemini/bad-key.400.json": { error: ["auth", "not valid"] },
};

function responseBody(file: string, protocol: Protocol) {
  const stored = readFileSync(join(FOLDER, file));
  if (!file.endsWith(".jsonl")) return stored;
  const isNamed = protocol === "anthropic" || protocol === "responses";
  const lines = stored.toString().trim().split("\n");
  const events = lines.map((line) => `${isNamed ? `event: ${JSON.parse(line).type}\n` : ""}data: ${line}\n\n`);
  return Buffer.from(events.join("") + (protocol === "chat" ? "data: [DONE]\n\n" : ""));
}

async function splitAtRandom(body: Buffer, seed: number) {
  const offsets = await fc.sample(fc.noBias(fc.nat(body.length - 1)), { seed, numRuns: 24 });
  const starts = [...new Set([0, ...offsets])].sort((a, b) => a - b);
  return starts.map((start, index) => body.subarray(start, starts[index + 1]));
}

function check(events: ModelEvent[], expected: Expected, file: string) {
  const last = events.at(-1);
  if (expected.error) {
    const [kind, says] = expected.error;
    const error = { kind: expect.stringMatching(`^(${kind})$`), message: expect.stringContaining(says) };
    expect(last).toMatchObject({ type: "error", error });
    return;
  }
  if (last?.type !== "reply") throw new Error(`No reply: ${JSON.stringify(last)}`);
  const { message } = last;
  const { usage } = message;
  const text = textOf(message);
  const reasoning = message.content.map((block) => (block.type === "reasoning" ? block.text : "")).join("");
  const calls = callsOf(message);
  const streamed = (type: string) =>
    events.map((event) => (event.type === type && "text" in event ? event.text : "")).join("");
  const sealed = JSON.stringify(message.native ?? []).matchAll(
    /"(?:\w*ignature|encrypted_content|data)":"([^"]{200,})"/g,
  );

  expect(message.stop).toBe(expected.stop ?? "tool_calls");
  expect(text).toHaveLength(expected.text?.[0] ?? 0);
  expect(text.endsWith(expected.text?.[1] ?? "")).toBe(true);
  expect(reasoning).toHaveLength(expected.reasoningLength ?? 0);
  expect(calls.map((call) => [call.name, call.defect ? "defective" : call.input])).toEqual(expected.calls ?? []);
  expect(new Set(calls.map((call) => call.id)).size).toBe(calls.length);
  expect([usage.input, usage.cacheRead, usage.output]).toEqual(expected.tokens);
  expect(usage.costUsd).toBe(expected.costUsd ?? null);
  expect([...sealed].map((match) => match[1]?.length)).toEqual(expected.sealed ?? []);
  expect(streamed("reasoning_delta")).toBe(reasoning);
  // That recording's deltas were trimmed at its source.
  if (file.includes("phase"))
    expect(message.native).toMatchObject([{ phase: "commentary" }, { phase: "final_answer" }]);
  else expect(streamed("text_delta")).toBe(text);
}

const isPresent = existsSync(FOLDER);
if (!isPresent) console.warn("Skipping the recorded streams: ../shared/data/recorded-streams is absent.");

describe.skipIf(!isPresent)("recorded provider responses", () => {
  test("every recording has an expectation", () => {
    const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((file) => file.includes("/"));
    expect(files.sort()).toEqual(Object.keys(RECORDINGS).sort());
  });

  describe.each(["sdk", "http"] as const)("through the %s backend", (backend) => {
    test.each(Object.entries(RECORDINGS))("%s, whole and split", async (file, expected) => {
      const protocol = PROTOCOLS[file.split("/")[0] ?? ""] as Protocol;
      const body = responseBody(file, protocol);
      const status = Number(/\.(\d{3})\.json$/.exec(file)?.[1] ?? 200);
      const headers = { "content-type": status === 200 ? "text/event-stream" : "application/json" };
      const deliveries = [[body], await splitAtRandom(body, 1), await splitAtRandom(body, 2)];
      await using server = await startModelServer(deliveries.map((chunks) => ({ raw: { status, headers, chunks } })));
      const baseUrl = server.url + (protocol === "chat" || protocol === "responses" ? "/v1" : "");
      const info = { provider: "recorded", id: "test-model", contextWindow: 200_000, maxOutput: 4_096, images: true };
      const messages = [{ role: "user" as const, source: "user" as const, content: [textBlock("Hello")] }];

      for (const _ of deliveries) {
        const model = connectModel(info, { protocol, baseUrl, apiKey: "test-key" }, { backend, maxAttempts: 1 });
        const stream = model.stream({ system: "", tools: [], messages, cacheKey: "s" }, new AbortController().signal);
        check(await Array.fromAsync(stream), expected, file);
      }
      expect(server.violations).toEqual([]);
    });
  });
});
