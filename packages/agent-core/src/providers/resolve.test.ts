import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { modelName } from "../model/model.ts";
import { costOf } from "../model/usage.ts";
import { catalogueFacts } from "./catalogue.ts";
import { ConfigError, NoModelError } from "./config.ts";
import { findEndpoint } from "./find-endpoint.ts";
import { HOSTED_PROVIDERS } from "./known-providers.ts";
import { resolveModel } from "./resolve.ts";

const KEYS = { ANTHROPIC_API_KEY: "a-key", OPENAI_API_KEY: "o-key", GEMINI_API_KEY: "g-key", OPENROUTER_API_KEY: "r" };
const chosen = async (name, config) => modelName((await resolveModel(name, { env: KEYS, ...config })).info);
const failure = (name, config) => resolveModel(name, { env: KEYS, ...config }).catch((error) => error);

// Hosted providers cost no request.
beforeEach(() => void vi.stubGlobal("fetch", vi.fn()));
afterEach(() => {
  expect(fetch).not.toHaveBeenCalled();
  vi.unstubAllGlobals();
});

describe("choosing", () => {
  test.each([
    [undefined, {}, "anthropic/claude-sonnet-5-6"],
    [undefined, { env: { ANTHROPIC_API_KEY: " ", GEMINI_API_KEY: "g" } }, "google/gemini-4-hydrogen"],
    [undefined, { env: {}, stored: { source: "file", keys: { deepseek: "d" } } }, "deepseek/deepseek-flash"],
    [undefined, { model: "gpt-6-luna" }, "openai/gpt-6-luna"],
    [undefined, { model: "opus" }, "anthropic/claude-opus-5-6"],
    ["gemini-9-new", { model: "gpt-6-luna" }, "google/gemini-9-new"],
    [" OpenAI/ft:My-Model ", {}, "openai/ft:My-Model"],
    ["openai", {}, "openai/gpt-6.2-sol"],
    ["openrouter/qwen/qwen3:free", {}, "openrouter/qwen/qwen3:free"],
    ["claude-opus-5-6[1m]", {}, "anthropic/claude-opus-5-6"],
    ["Haiku", { model: "openai/gpt-6.2-sol" }, "openai/gpt-6-luna"],
    ["google/opus", {}, "google/gemini-4-neon"],
    ["haiku", { model: "work/big", providers: { work: { baseUrl: "https://llm.example.com" } } }, "work/big"],
  ])("%j with %j is %s", async (name, config, expected) => {
    expect(await chosen(name, config)).toBe(expected);
  });

  test("ANTHROPIC_MODEL applies only when Anthropic is the provider and no model is named", async () => {
    const env = { ...KEYS, ANTHROPIC_MODEL: "claude-haiku-4-5" };
    expect(await chosen(undefined, { env })).toBe("anthropic/claude-haiku-4-5");
    expect(await chosen("claude-opus-5-6", { env })).toBe("anthropic/claude-opus-5-6");
    expect(await chosen(undefined, { env, model: "openai" })).toBe("openai/gpt-6.2-sol");
  });

  test.each(["qwen3:8b", "gpt-oss:20b", "antropic/claude-sonnet-5-6", "constructor/x", "/x"])(
    "%s is refused with the list of providers",
    async (name) => {
      const error = await failure(name);
      expect(error.name).toBe("ConfigError");
      expect(error.message).toContain("anthropic, openai, google, openrouter, deepseek, ollama, local");
    },
  );

  test("with nothing set up, the error is the advice", async () => {
    const error = await failure(undefined, { env: {} });
    expect(error).toBeInstanceOf(NoModelError);
    expect(error.message).toMatch(/haru --demo.*ANTHROPIC_API_KEY.*HARU_LOCAL_BASE_URL.*not an API key/s);
  });

  test("a model without its key never falls back to another provider", async () => {
    const error = await failure(undefined, { model: "deepseek/deepseek-flash" });
    expect(error).toBeInstanceOf(NoModelError);
    expect(error.message).toContain("DEEPSEEK_API_KEY");
  });
});

describe("facts", () => {
  test("every role has a price", () => {
    for (const { name, roles } of HOSTED_PROVIDERS) {
      for (const id of Object.values(roles)) expect(catalogueFacts(name, id).price?.output, id).toBeGreaterThan(0);
    }
  });

  test("a long prompt pays the surcharge", () => {
    const { price } = catalogueFacts("openai", "gpt-6.2-sol");
    expect(costOf({ input: 300_000, output: 100_000, cacheRead: 0, cacheWrite: 0 }, price)).toBeCloseTo(1.2 + 1.5);
  });

  test("a dated snapshot is its model, and a look-alike has no price", () => {
    expect(catalogueFacts("anthropic", "claude-haiku-4-5-20251001").price?.input).toBe(1);
    expect(catalogueFacts("anthropic", "claude-haiku-4-5-turbo")).not.toHaveProperty("price");
  });

  test("a gateway's model keeps its limits but not the vendor's price", async () => {
    const providers = { work: { protocol: "anthropic", baseUrl: "https://llm.example.com" } };
    const { info } = await resolveModel("work/claude-haiku-4-5", { env: {}, providers });
    expect(info).toMatchObject({ contextWindow: 200_000, maxOutput: 64_000 });
    expect(info).not.toHaveProperty("price");
  });

  test("overrides win, and a smaller window leaves room for the prompt", async () => {
    const own = { contextWindow: 64_000, images: false, price: { input: 1, output: 2 } };
    const { info } = await resolveModel("opus", { env: KEYS, models: { "anthropic/claude-opus-5-6": own } });
    expect(info).toEqual({ provider: "anthropic", id: "claude-opus-5-6", maxOutput: 16_000, ...own });
  });
});

describe("endpoints", () => {
  test("a gateway's token wins over the key, and the key over the stored one", () => {
    const stored = { source: "file", keys: { anthropic: "stored" } };
    const keyOf = (env) => findEndpoint("anthropic", { env, stored });
    expect(keyOf({ ...KEYS, ANTHROPIC_AUTH_TOKEN: "token" }).apiKey).toBe("token");
    expect(keyOf({ ANTHROPIC_API_KEY: " key\r\n" })).toMatchObject({ apiKey: "key", keySource: "ANTHROPIC_API_KEY" });
    expect(keyOf({})).toMatchObject({ apiKey: "stored", keySource: "file" });
  });

  test("a provider of the user's own gets only its own key", () => {
    const work = { protocol: "responses", baseUrl: "https://llm.example.com/v1" };
    expect(findEndpoint("work", { env: KEYS, providers: { work } })).toEqual(work);
    const providers = { work: { ...work, apiKeyEnv: "WORK_KEY" } };
    expect(findEndpoint("work", { env: { WORK_KEY: "w" }, providers }).apiKey).toBe("w");
    expect(() => findEndpoint("work", { env: KEYS, providers })).toThrow("Set WORK_KEY");
  });

  test.each(["secret\r\nx-evil: 1", "“secret”", "sec\u200bret", "Bearer secret"])(
    "the key %j is refused without being shown",
    async (key) => {
      const error = await failure("openai", { env: { OPENAI_API_KEY: key } });
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).toContain("OPENAI_API_KEY");
      expect(error.message).not.toMatch(/sec.?ret/);
    },
  );

  test.each([
    ["anthropic", "ANTHROPIC_BASE_URL", "https://example.com/claude/v1/", "https://example.com/claude"],
    ["google", "GOOGLE_GEMINI_BASE_URL", "https://example.com/v1beta", "https://example.com"],
    ["openai", "OPENAI_BASE_URL", " https://example.com/api/v4/\r", "https://example.com/api/v4"],
    ["local", "HARU_LOCAL_BASE_URL", "http://localhost:8080", "http://localhost:8080/v1"],
    ["ollama", "OLLAMA_HOST", "", "http://127.0.0.1:11434/v1"],
    ["ollama", "OLLAMA_HOST", "0.0.0.0", "http://127.0.0.1:11434/v1"],
    ["ollama", "OLLAMA_HOST", ":9000", "http://127.0.0.1:9000/v1"],
    ["ollama", "OLLAMA_HOST", "[::1]", "http://[::1]:11434/v1"],
    ["ollama", "OLLAMA_HOST", "box:9000/", "http://box:9000/v1"],
    ["ollama", "OLLAMA_HOST", "https://example.com", "https://example.com/v1"],
    ["ollama", "OLLAMA_HOST", "https://example.com/ollama/", "https://example.com/ollama/v1"],
  ])("%s with %s=%j is at %s", (provider, variable, value, expected) => {
    expect(findEndpoint(provider, { env: { ...KEYS, [variable]: value } }).baseUrl).toBe(expected);
  });

  test.each(["localhost:8080", "ftp://example.com", "https://me:secret@example.com", "https://example.com?key=secret"])(
    "the address %s is refused, naming its variable",
    async (url) => {
      const error = await failure("openai", { env: { ...KEYS, OPENAI_BASE_URL: url } });
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).toMatch(/^OPENAI_BASE_URL /);
      expect(error.message).not.toContain("secret");
    },
  );
});
