import { CONNECTIONS, Conversation, endpointAt, SAMPLE_KEY, SAMPLE_MODELS, startModelServer } from "@haru/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { callsOf, textOf } from "../model/messages.ts";
import { connectModel } from "./connect.ts";

const WRITE = { name: "Write", input: { path: "a", content: "whole" } };
const WHOLE = { text: "The first half, and then the second half of what there is to say.", calls: [WRITE] };
const NEVER = new Promise(() => {});

describe.each(CONNECTIONS)("%s over %s", (protocol, backend) => {
  const connect = (url, options) =>
    connectModel(SAMPLE_MODELS[protocol], endpointAt(url, protocol), {
      backend,
      maxAttempts: 3,
      retryDelayMs: 1,
      ...options,
    });

  /** Whatever else the test asserts, it fails if a request broke one of the API's rules. */
  async function start(script, options) {
    const server = await startModelServer(script, { apiKey: SAMPLE_KEY });
    onTestFinished(async () => {
      await server[Symbol.asyncDispose]();
      expect(server.violations).toEqual([]);
    });
    return { requests: server.requests, model: connect(server.url, options) };
  }

  async function run(script, options, askOptions) {
    const { requests, model } = await start(script, options);
    return { requests, ...(await new Conversation("Go").ask(model, askOptions)) };
  }

  test.each([
    ["stall", ["timeout"]],
    ["cut", ["network"]],
    ["reset", ["network"]],
    // Gemini's error is not an event, and its SDK may see only a broken stream.
    ["error", protocol === "gemini" ? ["server", "network"] : ["server"]],
  ])("retries after a mid-reply %s, and keeps nothing of the failed attempt", async (fault, kinds) => {
    const options = fault === "stall" ? { idleTimeoutMs: 150 } : {};
    const { requests, retries, reply, text } = await run([{ ...WHOLE, fault }, WHOLE], options);
    expect(retries).toMatchObject([{ attempt: 1, error: { kind: expect.toBeOneOf(kinds) } }]);
    expect([text, textOf(reply)]).toEqual([WHOLE.text, WHOLE.text]);
    expect(callsOf(reply)).toMatchObject([WRITE]);
    expect(requests.map((request) => request.text)).toEqual([requests[0].text, requests[0].text]);
  });

  test("never takes a stream that is always cut for a reply", async () => {
    const { requests, error } = await run(() => ({ calls: [WRITE, WRITE, WRITE], fault: "cut" }));
    expect([error?.kind, requests.length]).toEqual(["network", 3]);
  });

  test("gives up on a reply that never begins", async () => {
    const { error } = await run([{ after: NEVER }], { firstEventTimeoutMs: 50, maxAttempts: 1 });
    expect(error.kind).toBe("timeout");
  });

  test("does not hold the first event to the limit between events", async () => {
    const slow = () => ({ text: "Late", after: new Promise((resolve) => setTimeout(resolve, 250)) });
    expect(await run(slow, { idleTimeoutMs: 150 })).toMatchObject({ text: "Late", retries: [] });
  });

  test("announces the delay that a rate limit asks for, and can be stopped while it waits", async () => {
    const limited = [{ error: "rate_limit", retryAfterSeconds: 120 }];
    const { requests, retries, error } = await run(limited, {}, { abortOn: "retry" });
    expect(retries).toMatchObject([
      { attempt: 1, maxAttempts: 3, delayMs: 120_000, error: { kind: "rate_limit", status: 429 } },
    ]);
    expect([error.kind, requests.length]).toEqual(["aborted", 1]);
  });

  test("goes on after a rate limit", async () => {
    const { retries, text } = await run([{ error: "rate_limit" }, { text: "Through." }]);
    expect([retries.map((retry) => retry.error.kind), text]).toEqual([["rate_limit"], "Through."]);
  });

  test.each([
    ["quota", /exceeded your current quota/],
    ["auth", /(Invalid|Incorrect) API key.*SAMPLE_API_KEY|API key not valid.*SAMPLE_API_KEY/],
    ["overflow", /prompt is too long|exceeds the|maximum context length/],
  ])("stops at once on %s, with the server's reason", async (kind, reason) => {
    const { requests, events } = await run(() => ({ error: kind, retryAfterSeconds: 1 }));
    expect(events).toMatchObject([{ type: "error", error: { kind, message: expect.stringMatching(reason) } }]);
    expect(requests).toHaveLength(1);
  });

  test("backs off from endless server errors, then gives up", async () => {
    const { requests, retries, error } = await run(() => ({ error: "server" }), { maxAttempts: 4, retryDelayMs: 8 });
    expect(retries.map((retry) => `${retry.attempt}/${retry.maxAttempts}`)).toEqual(["1/4", "2/4", "3/4"]);
    expect(retries[1].delayMs).toBeGreaterThan(retries[0].delayMs);
    expect(retries[2].delayMs).toBeGreaterThan(retries[1].delayMs);
    expect(error).toMatchObject({ kind: "server", status: 500 });
    expect(requests).toHaveLength(4);
  });

  test("gives a gateway's error page as one short line", async () => {
    const page = `<html>\n<h1>Bad gateway</h1>\n${"<p>filler</p>\n".repeat(500)}</html>`;
    const { error } = await run(() => ({
      raw: { status: 502, headers: { "content-type": "text/html" }, chunks: [page] },
    }));
    expect(error).toMatchObject({ kind: "server", status: 502, message: expect.stringMatching(/^.{1,600}$/) });
  });

  test("names the address when nothing listens there", async () => {
    const server = await startModelServer([]);
    await server[Symbol.asyncDispose]();
    const { retries, error } = await new Conversation("Go").ask(connect(server.url));
    expect(retries.length).toBeGreaterThan(0);
    expect(error).toMatchObject({ kind: "network", message: expect.stringContaining(new URL(server.url).host) });
  });

  // Gemini sends a call whole or not at all.
  test.skipIf(protocol === "gemini").each([
    ["the output limit", "max_tokens"],
    ["a server that claims a normal end", undefined],
  ])("never completes arguments that were cut off by %s", async (_, stop) => {
    const cut = { name: "Write", rawArguments: '{"path":"b","content":"half a fi' };
    const { model, requests } = await start([{ reasoning: "Hmm.", calls: [WRITE, cut], stop }, { text: "Again." }]);
    const conversation = new Conversation("Go");
    const { reply } = await conversation.ask(model);
    const [whole, broken] = callsOf(reply);
    expect(reply.stop).toBe(stop ?? "tool_calls");
    expect([whole.input, whole.defect]).toEqual([WRITE.input, undefined]);
    expect([broken.input, broken.defect]).toEqual([{}, expect.stringContaining("cut off")]);
    expect((await conversation.answer(["Not run."], true).ask(model)).text).toBe("Again.");
    expect(requests[1].text).not.toContain("half a fi");
  });

  test("does not ask for calls to be run when the output limit ended the reply", async () => {
    const { reply } = await run([{ calls: [WRITE], stop: "max_tokens" }]);
    expect(reply.stop).toBe("max_tokens");
  });

  test("can be stopped in mid-stream", async () => {
    const { requests, retries, error } = await run([{ ...WHOLE, fault: "stall" }], {}, { abortOn: "text_delta" });
    expect([error.kind, retries, requests.length]).toEqual(["aborted", [], 1]);
  });

  test.each([
    ["before it starts", 0],
    ["while the server is silent", 1],
  ])("can be stopped %s", async (_, sent) => {
    const controller = new AbortController();
    const { model, requests } = await start(() => {
      controller.abort();
      return { after: NEVER };
    });
    if (sent === 0) controller.abort();
    const request = { system: "", tools: [], cacheKey: "k", messages: new Conversation("Go").messages };
    const events = await Array.fromAsync(model.stream(request, controller.signal));
    expect(events).toMatchObject([{ type: "error", error: { kind: "aborted" } }]);
    expect(requests).toHaveLength(sent);
  });

  test("takes nothing from the variables that the SDKs read", async () => {
    await using elsewhere = await startModelServer([]);
    onTestFinished(() => vi.unstubAllEnvs());
    const secrets = `ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID
      OPENAI_PROJECT_ID GEMINI_API_KEY GOOGLE_API_KEY GOOGLE_GENAI_API_VERSION`;
    for (const [name, value] of Object.entries(elsewhere.env)) vi.stubEnv(name, value);
    for (const name of secrets.split(/\s+/)) vi.stubEnv(name, "leaked");
    for (const name of ["ANTHROPIC_CUSTOM_HEADERS", "OPENAI_CUSTOM_HEADERS"]) vi.stubEnv(name, "x-custom: leaked");
    const { requests, text } = await run([{ text: "Clean." }]);
    expect([text, elsewhere.requests]).toEqual(["Clean.", []]);
    expect(JSON.stringify(requests)).not.toContain("leaked");
  });

  test.each([401, 400, 500])("keeps the key out of every message when a %i echoes it", async (status) => {
    const body = JSON.stringify({ error: { message: `Rejected ${SAMPLE_KEY} for a reason` } });
    const raw = { status, headers: { "content-type": "application/json" }, chunks: [body] };
    const { requests, events, error } = await run(() => ({ raw }));
    expect(error.message).toContain("for a reason");
    expect(JSON.stringify(events)).not.toContain(SAMPLE_KEY);
    expect(requests[0].path + requests[0].text).not.toContain(SAMPLE_KEY);
  });
});
