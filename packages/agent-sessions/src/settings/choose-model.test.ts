import { ConfigError } from "@haru/agent-core";
import { createScratch, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { chooseModel } from "./choose-model.ts";
import { storeKey } from "./credentials.ts";

const choose = (scratch, choice) =>
  chooseModel({ env: {}, haruHome: scratch.path("~/.haru"), settings: {}, ...choice });

async function ask(model) {
  const messages = [{ role: "user", content: [{ type: "text", text: "Hello" }] }];
  const request = { system: "Be brief.", tools: [], messages, cacheKey: "test" };
  return (await Array.fromAsync(model.stream(request, new AbortController().signal))).at(-1);
}

test.each([
  [undefined, "sdk"],
  ["HTTP", "http"],
])("a stored key reaches its provider, and HARU_LLM_BACKEND=%s picks %s", async (variable, backend) => {
  using scratch = createScratch();
  await using server = await startModelServer([{ text: "Hi." }], { apiKey: "stored-key" });
  await storeKey(scratch.path("~/.haru"), "openai", "stored-key");
  const model = await choose(scratch, { env: { OPENAI_BASE_URL: server.url, HARU_LLM_BACKEND: variable } });

  expect((await ask(model)).message.model).toBe("openai/gpt-6.2-sol");
  expect(server.requests[0].headers["user-agent"]).toBe(`haru (${backend})`);
});

test("an unknown backend is refused", async () => {
  using scratch = createScratch();
  const error = await choose(scratch, { env: { HARU_LLM_BACKEND: "curl" } }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  expect(error.message).toBe('HARU_LLM_BACKEND must be "sdk" or "http", not "curl".');
});

test("a provider and the number of attempts come from settings", async () => {
  using scratch = createScratch();
  await using server = await startModelServer(() => ({ error: "server" }));
  const providers = { work: { protocol: "anthropic", baseUrl: server.url, apiKeyEnv: "WORK_KEY" } };
  const settings = { model: "work/claude-sonnet-5-6", providers, maxAttempts: 2, retryDelayMs: 0 };
  const model = await choose(scratch, { settings, env: { WORK_KEY: "w" } });

  expect((await ask(model)).error.kind).toBe("server");
  expect(server.requests.map((request) => request.protocol)).toEqual(["anthropic", "anthropic"]);
});

test("the window of a model that Ollama loads on the first request is learnt after it", async () => {
  using scratch = createScratch();
  const running = [];
  const load = () => {
    running[0] = { name: "qwen3:latest", context_length: 4096 };
    return { text: "Hi." };
  };
  await using server = await startModelServer(load, { routes: { "/props": {}, "/api/ps": { models: running } } });
  const model = await choose(scratch, { name: "ollama/qwen3", env: { OLLAMA_HOST: server.url } });

  expect(model.info.contextWindow).toBe(32_768);
  await ask(model);
  expect(model.info.contextWindow).toBe(4096);
  await ask(model);
  expect(server.requests[1].body.max_tokens).toBe(1024);
});
