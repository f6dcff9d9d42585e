import { afterEach, expect, test, vi } from "vitest";
import { resolveModel } from "./resolve.ts";

const FREE = { input: 0, output: 0 };
const LLAMA_CPP = { "/props": { default_generation_settings: { n_ctx: 8192 }, modalities: { vision: true } } };
const SHOWN = { model_info: { "qwen3.context_length": 262_144 }, capabilities: ["tools"] };

afterEach(() => vi.unstubAllGlobals());

function resolveWith(routes, name, { baseUrl = "http://localhost:9", models } = {}) {
  vi.stubGlobal("fetch", async (url) => {
    const answer = routes[url.slice(baseUrl.length)];
    return answer === undefined ? new Response("Not found", { status: 404 }) : Response.json(answer);
  });
  return resolveModel(name, { env: { HARU_LOCAL_BASE_URL: baseUrl, OLLAMA_HOST: baseUrl }, models });
}

test.each([
  ["llama.cpp", LLAMA_CPP, { contextWindow: 8192, maxOutput: 2048, images: true, price: FREE }],
  [
    "llama.cpp's router",
    { "/props": { role: "router", default_generation_settings: { n_ctx: 0 } }, "/props?model=m": LLAMA_CPP["/props"] },
    { contextWindow: 8192, price: FREE },
  ],
  [
    "Ollama with the model loaded",
    { "/api/ps": { models: [{ name: "m:latest", context_length: 4096 }] }, "/api/show": SHOWN },
    { contextWindow: 4096, images: false, price: FREE },
  ],
  [
    "Ollama with a window in the Modelfile",
    { "/api/ps": { models: [] }, "/api/show": { ...SHOWN, parameters: "top_k 20\nnum_ctx    16384" } },
    { contextWindow: 16_384, price: FREE },
  ],
  [
    "LM Studio",
    {
      "/props": { error: "Unexpected endpoint" },
      "/api/v0/models": {
        data: [{ id: "m", type: "vlm", state: "loaded", max_context_length: 131_072, loaded_context_length: 12_000 }],
      },
    },
    { contextWindow: 12_000, images: true, price: FREE },
  ],
  ["vLLM", { "/v1/models": { data: [{ id: "m", max_model_len: 40_960 }] } }, { contextWindow: 40_960 }],
])("%s gives the window that it runs with", async (_, routes, expected) => {
  const resolved = await resolveWith(routes, "local/m");
  expect(resolved).toMatchObject({ info: expected, windowAssumed: false });
  expect(resolved.info.price).toEqual(expected.price);
});

test("the trained window of a model that Ollama has not loaded is not believed", async () => {
  const resolved = await resolveWith({ "/api/ps": { models: [] }, "/api/show": SHOWN }, "ollama/m");
  expect(resolved).toMatchObject({ info: { contextWindow: 32_768 }, windowAssumed: true });
});

test.each([
  ["a proxy", { "/v1/models": { data: [{ id: "m" }] } }, undefined],
  ["Ollama's cloud", { "/api/ps": { models: [] }, "/api/show": { ...SHOWN, remote_host: "https://x" } }, undefined],
  ["another machine", LLAMA_CPP, "https://gpu.example.com"],
  ["a name that only looks like loopback", LLAMA_CPP, "http://127.0.0.1.example.com"],
])("a model behind %s is not taken for free", async (_, routes, baseUrl) => {
  expect((await resolveWith(routes, "local/m", { baseUrl })).info).not.toHaveProperty("price");
});

test("the user's window wins over the server's", async () => {
  const { info } = await resolveWith(LLAMA_CPP, "local/m", { models: { "local/m": { contextWindow: 4000 } } });
  expect(info).toMatchObject({ contextWindow: 4000, maxOutput: 1000 });
});

test("with no key and no name, the server's first chat model is used", async () => {
  const routes = {
    "/v1/models": { data: [null, { id: "text-embedding-small" }, { id: "a\x1b[2J" }, { id: "org/m" }] },
  };
  expect((await resolveWith(routes, undefined)).info).toMatchObject({ provider: "local", id: "org/m" });
});

test("a server that is down, or has no model, is named in the error", async () => {
  await expect(resolveWith({}, "local")).rejects.toThrow("http://localhost:9/v1 gave no list of models");
  await expect(resolveWith({ "/v1/models": { data: null } }, "ollama")).rejects.toThrow("has no chat model");
});
