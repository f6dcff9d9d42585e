import { PROTOCOLS } from "@haru/agent-core";
import { describe, expect, test, vi } from "vitest";
import { startModelServer } from "./server.ts";
import { eventsOf, post, verdict } from "./test-client.ts";

const messages = [{ role: "user", content: "hi" }];
const BODIES = {
  anthropic: { model: "claude-sonnet-5-6", max_tokens: 99, stream: true, messages },
  responses: { model: "gpt-6.2-sol", stream: true, input: "hi" },
  gemini: { model: "gemini-4-hydrogen", contents: [{ role: "user", parts: [{ text: "hi" }] }] },
  chat: { model: "qwen3", stream: true, messages },
};
const BROKEN = { anthropic: { top_k: 1 }, responses: { top_p: 1 }, gemini: { contents: [] }, chat: { tools: [] } };
const ERROR_SHAPES = {
  anthropic: { type: "error", error: { type: "invalid_request_error" } },
  responses: { error: { type: "invalid_request_error", param: null } },
  gemini: { error: { code: 400, status: "INVALID_ARGUMENT" } },
  chat: { error: { type: "invalid_request_error", param: null } },
};
const ENDINGS = { anthropic: "message_stop", responses: "response.completed", gemini: "finishReason", chat: "[DONE]" };

describe.each(PROTOCOLS)("%s", (protocol) => {
  const body = BODIES[protocol];

  test("a refused request is recorded, gets the protocol's error, and uses up no reply", async () => {
    await using server = await startModelServer([{ text: "only" }]);
    const refusal = await (await post(server, protocol, { ...body, ...BROKEN[protocol] })).json();
    expect(refusal).toMatchObject(ERROR_SHAPES[protocol]);
    expect(server.violations).toEqual([refusal.error.message]);
    expect(await (await post(server, protocol, body)).text()).toContain('"only"');
    expect((await post(server, protocol, body)).status).toBe(400);
    expect(server.violations[1]).toBe("SCRIPT: there is no reply for request 2");
    expect(server.requests.map((request) => request.protocol)).toEqual([protocol, protocol, protocol]);
  });

  test("only a local server needs no key", async () => {
    const outcome = await verdict(protocol, body, { authorization: "", "x-goog-api-key": "" });
    expect(outcome).toMatch(protocol === "chat" ? /^200$/ : /^40[01] AUTH: /);
  });

  test("a required key must match", async () => {
    await using server = await startModelServer([{}], { apiKey: "right" });
    expect((await post(server, protocol, body)).ok).toBe(false);
    expect((await post(server, protocol, body, { authorization: "Bearer right", "x-goog-api-key": "right" })).ok).toBe(
      true,
    );
    expect(server.violations).toEqual(["AUTH: the key is wrong"]);
  });

  test("a cut reply has its first half and no ending", async () => {
    await using server = await startModelServer([{ text: "HEADTAIL", fault: "cut" }, { text: "HEADTAIL" }]);
    const cut = await (await post(server, protocol, body)).text();
    expect(cut).toContain("HEAD");
    expect(cut).not.toContain("TAIL");
    expect(cut).not.toContain(ENDINGS[protocol]);
    expect(await (await post(server, protocol, body)).text()).toContain(ENDINGS[protocol]);
  });
});

test("a stall sends keep-alives until the client leaves", async () => {
  await using server = await startModelServer([{ text: "HEADTAIL", fault: "stall" }]);
  let seen = "";
  for await (const text of (await post(server, "chat", BODIES.chat)).body.pipeThrough(new TextDecoderStream())) {
    seen += text;
    if (seen.split(": keep-alive").length > 2) break;
  }
  expect(seen).toMatch(/HEAD.*\n\n(: keep-alive\n\n){2,}$/);
});

test("a reset breaks the connection", async () => {
  await using server = await startModelServer([{ text: "HEADTAIL", fault: "reset" }]);
  await expect(post(server, "chat", BODIES.chat).then((response) => response.text())).rejects.toThrow();
});

test("chunkBytes splits characters across the client's reads", async () => {
  await using server = await startModelServer([{ text: "값=漢😀", chunkBytes: 1 }]);
  const chunks = await Array.fromAsync((await post(server, "chat", BODIES.chat)).body);
  expect(chunks.map((chunk) => Buffer.from(chunk).toString()).join("")).toContain("\ufffd");
  expect(eventsOf(Buffer.concat(chunks).toString())[1].choices[0].delta.content).toBe("값=漢😀");
});

test("a held reply does not hold up the next, and a raw one is sent as given", async () => {
  const gate = Promise.withResolvers();
  const raw = { status: 418, headers: { "x-kind": "raw" }, chunks: ["a", Buffer.from("b")] };
  await using server = await startModelServer((_, index) => (index === 0 ? { after: gate.promise } : { raw }));
  const answered = vi.fn();
  const held = post(server, "chat", BODIES.chat).then(answered);
  await vi.waitFor(() => expect(server.requests).toHaveLength(1));
  const response = await post(server, "chat", BODIES.chat);
  expect([response.status, response.headers.get("x-kind"), await response.text()]).toEqual([418, "raw", "ab"]);
  expect(answered).not.toHaveBeenCalled();
  gate.resolve();
  await held;
  expect(answered.mock.calls[0][0].status).toBe(200);
});

test("a script that throws is reported", async () => {
  await using server = await startModelServer(() => {
    throw new Error("unexpected prompt");
  });
  expect((await post(server, "chat", BODIES.chat)).status).toBe(400);
  expect(server.violations).toEqual(["SCRIPT: unexpected prompt"]);
});

test("rules can be turned off", async () => {
  await using server = await startModelServer([{}], { strict: false });
  expect((await post(server, "chat", { ...BODIES.chat, ...BROKEN.chat })).status).toBe(200);
});

test("other routes are answered and not recorded", async () => {
  await using server = await startModelServer([], { routes: { "/api/tags": { models: [] } } });
  const get = async (path) => (await fetch(server.url + path)).json();
  expect((await get("/v1/models?limit=1")).data).toHaveLength(1);
  expect(await get("/props")).toEqual({ default_generation_settings: { n_ctx: 32_768 } });
  expect(await get("/api/tags")).toEqual({ models: [] });
  expect((await fetch(`${server.url}/v1/messages`)).status).toBe(404);
  expect([server.requests, server.violations]).toEqual([[], []]);
});
