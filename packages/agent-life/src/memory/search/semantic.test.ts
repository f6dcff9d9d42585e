import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { DatabaseSync } from "node:sqlite";
import { json } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { openMemoryIndex } from "./index.ts";
import { YARDSTICKS } from "./meaning.ts";
import { listOf } from "./samples/grade.ts";
import { createStore } from "./test-store.ts";

const KEY = "key-for-tests";
const TOPICS = [/cat|kitten/, /rent|lease/, /tea|drink/];
const FILES = { "a.md": listOf(["The cat sleeps", "The rent is due", "Green tea"]) };
const text = z.string().min(1);
const OPENAI = z.strictObject({
  model: z.enum(["embed", "other"]),
  input: z.array(text).min(1).max(2048),
  encoding_format: z.literal("float"),
});
const part = z.strictObject({
  model: z.literal("models/embed"),
  taskType: z.enum(["RETRIEVAL_QUERY", "RETRIEVAL_DOCUMENT"]),
  content: z.strictObject({ parts: z.tuple([z.strictObject({ text })]) }),
});
const GEMINI = z.strictObject({ requests: z.array(part).min(1).max(100) });

afterEach(() => vi.restoreAllMocks());

/** Speaks both APIs, and refuses what they would. A vector has an axis for each topic, and one for all else. */
async function startEmbedder() {
  const state = { batches: [], violations: [], padding: [], fault: undefined };
  const vectorOf = (input) => {
    const axes = TOPICS.map((topic) => Number(topic.test(input)));
    return [...axes, axes.includes(1) ? 0.1 : 1, ...state.padding];
  };
  const server = createServer(async (request, response) => {
    const reply = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    try {
      const isGemini = request.url === "/v1beta/models/embed:batchEmbedContents";
      expect(request.headers["content-type"]).toBe("application/json");
      if (isGemini) expect(request.headers["x-goog-api-key"]).toBe(KEY);
      else expect(request.headers.authorization).toBe(request.url === "/v1/embeddings" ? `Bearer ${KEY}` : undefined);
      expect(isGemini || /^(\/local)?\/v1\/embeddings$/.test(request.url)).toBe(true);
      const body = await json(request);
      const inputs = isGemini
        ? GEMINI.parse(body).requests.map(({ content }) => content.parts[0].text)
        : OPENAI.parse(body).input;
      state.batches.push(inputs);
      if (await state.fault?.(reply, inputs)) return;
      if (isGemini) reply(200, { embeddings: inputs.map((input) => ({ values: vectorOf(input) })) });
      else reply(200, { data: inputs.map((input, index) => ({ index, embedding: vectorOf(input) })).reverse() });
    } catch (error) {
      state.violations.push(String(error));
      reply(400, { error: { message: "invalid request" } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: KEY,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: KEY,
    HARU_LOCAL_BASE_URL: `${url}/local/v1`,
  };
  return Object.assign(state, {
    setup: (embeddingModel = "openai/embed") => ({ env, settings: { memory: { embeddingModel } } }),
    sent: () => state.batches.splice(0).flat().sort(),
    [Symbol.dispose]() {
      server.close().closeAllConnections();
      expect(state.violations).toEqual([]);
    },
  });
}

test.each(["openai/embed", "google/embed", "local/embed"])("%s finds what shares no word", async (model) => {
  using server = await startEmbedder();
  using store = createStore(FILES, server.setup(model));
  expect(await store.find("kitten")).toEqual(["The cat sleeps"]);
  expect((await store.find("kitten due")).sort()).toEqual(["The cat sleeps", "The rent is due"]);
  expect(await store.index.recall("How long is the lease?", store.scope)).toMatchObject([{ text: "The rent is due" }]);
  expect(await store.index.recall("Refactor the parser", store.scope)).toEqual([]);
  expect(store.warnings).toEqual([]);
});

test("a text is sent once for each model, in batches, and only if it is in scope", async () => {
  using server = await startEmbedder();
  const lines = Array.from({ length: 70 }, (_, n) => `Line ${n}`);
  using store = createStore({ "in/a.md": listOf([...lines, "Line 0"]), "out/a.md": "Private" });
  await store.find("private");
  const scope = { folders: [store.path("in")], histories: false };
  const searchAnew = async (model) => {
    const index = openMemoryIndex({ haruHome: store.path("~/.haru"), ...server.setup(model) }, expect.unreachable);
    await index.search("query", scope).finally(index.close);
  };

  await searchAnew();
  expect(server.batches.map((batch) => batch.length)).toEqual([1, 32, 32, 6]);
  expect(server.sent()).toEqual([...lines, "query"].sort());

  rmSync(store.path("~/.haru/index/memory.db"));
  store.write({ "in/a.md": "", "in/moved.md": listOf(["New", ...lines]) });
  await searchAnew();
  expect(server.sent()).toEqual(["New", "query"]);

  await searchAnew("openai/other");
  expect(server.sent()).toHaveLength(72);
  server.padding = [0];
  await searchAnew();
  expect(server.sent()).toHaveLength(72);
});

test.each([
  ["an error", (reply) => reply(401, { error: { message: `Bad key ${KEY}` } }), /did not accept the API key.*\[key\]/],
  ["too few vectors", (reply) => reply(200, { data: [] }), /one vector for each text/],
  ["no numbers", (reply) => reply(200, { data: [{ index: 0, embedding: [null] }] }), /one vector for each text/],
  ["an error for the texts alone", (reply, inputs) => inputs.length > 1 && reply(500, {}), /server error/],
])("after %s, keywords go on with one warning, and the server is tried again later", async (_, fault, warning) => {
  using server = await startEmbedder();
  using store = createStore(FILES, server.setup());
  server.fault = fault;
  expect(await store.find("rent")).toEqual(["The rent is due"]);
  server.sent();
  expect(await store.find("tea")).toEqual(["Green tea"]);
  expect(server.sent()).toEqual([]);

  server.fault = undefined;
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61_000);
  expect(await store.find("kitten")).toEqual(["The cat sleeps"]);
  expect(store.warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  ["openai/embed", {}, /OPENAI_API_KEY/],
  ["anthropic/embed", { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: "http://127.0.0.1:0" }, /no embedding models/],
])("%s that cannot be used is explained", async (embeddingModel, env, warning) => {
  using store = createStore(FILES, { env, settings: { memory: { embeddingModel } } });
  expect(await store.find("rent")).toEqual(["The rent is due"]);
  expect(store.warnings).toEqual([expect.stringMatching(warning)]);
});

test("a server that never answers does not hold up a prompt, and the wait can be stopped", async () => {
  using server = await startEmbedder();
  using store = createStore(FILES, server.setup());
  const stop = new AbortController();
  server.fault = () => new Promise(() => stop.abort(new Error("stopped")));
  await expect(store.index.search("rent", store.scope, { signal: stop.signal })).rejects.toThrow("stopped");
  expect(store.warnings).toEqual([]);
  expect(await store.index.recall("rent", store.scope)).toMatchObject([{ text: "The rent is due" }]);
  expect(store.warnings).toEqual([expect.stringContaining("No answer came in 1.5 s")]);
});

test("vectors that come too late for one prompt serve the next", async () => {
  using server = await startEmbedder();
  using store = createStore(FILES, server.setup());
  const held = Promise.withResolvers();
  server.fault = (_, inputs) => inputs.length > 1 && held.promise;
  expect(await store.index.recall("kitten", store.scope)).toEqual([]);
  held.resolve(false);
  expect(await store.index.recall("kitten", store.scope)).toMatchObject([{ text: "The cat sleeps" }]);
  expect(server.sent()).toHaveLength(3 + YARDSTICKS.length + 1);
  expect(store.warnings).toEqual([]);
});

test("a text that is too long for the server is shortened", async () => {
  using server = await startEmbedder();
  using store = createStore({ "a.md": `The cat ${"sleeps ".repeat(200)}\n\nGreen tea` }, server.setup());
  server.fault = (reply, inputs) =>
    inputs.some((input) => input.length > 500) && reply(500, { error: { message: "input is too large to process" } });
  expect(await store.find("kitten")).toEqual([expect.stringContaining("The cat")]);
  expect(store.warnings).toEqual([]);
});

test("a purge removes the vectors of removed text, and keeps the rest", async () => {
  using server = await startEmbedder();
  using store = createStore(FILES, server.setup());
  await store.find("kitten");
  store.write({ "a.md": listOf(["The rent is due", "Green tea"]) });
  await store.index.purge();
  const database = new DatabaseSync(store.path("~/.haru/index/vectors.db"));
  expect(database.prepare("SELECT count(*) AS count FROM vectors").get().count).toBe(2);
  database.close();
  server.sent();
  expect(await store.find("lease")).toEqual(["The rent is due"]);
  expect(server.sent()).toEqual(["lease"]);
});
