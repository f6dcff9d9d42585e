import { afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { type Content, type Message, textBlock } from "../model/messages.ts";
import { type Model, type ModelEvent, PROTOCOLS, type Protocol } from "../model/model.ts";
import { NO_USAGE } from "../model/usage.ts";
import { connectModel } from "./connect.ts";
import type { ConnectionOptions } from "./endpoint.ts";
import { findEndpoint } from "./find-endpoint.ts";

// The network and the clock are both fake here, so that minutes pass at once.
const MINUTE = 60_000;
const KEY = "sk-secret-0123456789";
const INFO = { provider: "local", id: "m", contextWindow: 32_768, maxOutput: 1_024, images: true };

const sse = (...events: object[]) =>
  events
    .map((event) => `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");
const chatReply = (promptTokens: number) =>
  sse({ choices: [{ delta: { content: "ok" }, finish_reason: "stop" }], usage: { prompt_tokens: promptTokens } });
const REPLIES: Record<Protocol, string> = {
  anthropic: sse({ type: "message_delta", delta: { stop_reason: "end_turn" } }, { type: "message_stop" }),
  responses: sse({ type: "response.completed", response: { output: [] } }),
  gemini: sse({ candidates: [{ finishReason: "STOP" }] }),
  chat: chatReply(10),
};

type Answer = (init: RequestInit) => Response | Promise<Response>;
const ok =
  (body: string): Answer =>
  () =>
    new Response(body);
const refuse =
  (status: number, error: object = { message: "no" }, headers: Record<string, string> = {}): Answer =>
  () =>
    Response.json({ error }, { status, headers });
const after =
  (delayMs: number, answer: Answer): Answer =>
  (init) =>
    new Promise((resolve, reject) => {
      setTimeout(() => resolve(answer(init)), delayMs);
      init.signal?.addEventListener("abort", () => reject(init.signal?.reason));
    });
/** Sends `opening`, and then `filler` every ten seconds for ever. */
const endless =
  (opening: string, filler: string): Answer =>
  (init) =>
    new Response(
      new ReadableStream({
        start(body) {
          body.enqueue(Buffer.from(opening));
          const timer = setInterval(() => body.enqueue(Buffer.from(filler)), 10_000);
          init.signal?.addEventListener("abort", () => {
            clearInterval(timer);
            body.error(init.signal?.reason);
          });
        },
      }),
    );

/** Answers in order, and repeats the last answer. */
function network(...answers: Answer[]) {
  const sent: (RequestInit & { url: string; at: number })[] = [];
  vi.stubGlobal("fetch", async (url: unknown, init: RequestInit) => {
    sent.push({ ...init, url: String(url), at: Date.now() });
    return (answers[sent.length - 1] ?? answers.at(-1))?.(init);
  });
  return sent;
}

const connect = (protocol: Protocol, options?: ConnectionOptions, apiKey = KEY) =>
  connectModel(INFO, { protocol, baseUrl: "http://127.0.0.1:1/", apiKey, keySource: "MY_KEY" }, options);
const user = (...content: Content[]): Message => ({ role: "user", source: "user", content });
const answered: Message = {
  role: "assistant",
  content: [textBlock("ok")],
  model: "local/m",
  stop: "end",
  usage: NO_USAGE,
};

async function ask(model: Model, messages = [user(textBlock("hi"))], signal = new AbortController().signal) {
  const events: ModelEvent[] = [];
  let isDone = false;
  const reading = (async () => {
    for await (const event of model.stream({ system: "", tools: [], messages, cacheKey: "s" }, signal))
      events.push(event);
  })().finally(() => {
    isDone = true;
  });
  while (!isDone) {
    for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
    if (!isDone && vi.isFakeTimers()) await vi.advanceTimersToNextTimerAsync();
  }
  await reading;
  const last = events.at(-1);
  return {
    last,
    error: last?.type === "error" ? last.error : undefined,
    retries: events.filter((event) => event.type === "retry"),
    notices: events.flatMap((event) => (event.type === "notice" ? [event.text] : [])),
  };
}

// Loading a module takes real time, during which the fake clock would run on.
beforeAll(async () => {
  network(refuse(400));
  for (const protocol of PROTOCOLS)
    for (const backend of ["sdk", "http"] as const) await ask(connect(protocol, { backend }));
});
beforeEach(() => {
  vi.useFakeTimers({ now: 0, toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(["sdk", "http"] as const)("the %s backend", (backend) => {
  test.each(PROTOCOLS)("waits 12 minutes for the first byte over %s", async (protocol) => {
    const sent = network(after(12 * MINUTE, ok(REPLIES[protocol])));
    const { last } = await ask(connect(protocol, { backend, firstEventTimeoutMs: 13 * MINUTE, idleTimeoutMs: MINUTE }));
    expect(last?.type).toBe("reply");
    expect(Date.now()).toBe(12 * MINUTE);
    expect(sent).toMatchObject([{ timeout: false }]);
  });

  test.each<[Protocol, object, object]>([
    ["anthropic", { type: "message_start", message: {} }, { type: "ping" }],
    ["responses", { type: "response.created" }, { type: "keepalive" }],
    ["gemini", { candidates: [{ content: { parts: [{ text: "Half" }] } }] }, { candidates: [] }],
    ["chat", { choices: [{ delta: { content: "Half" } }] }, { choices: [{ delta: { content: "" } }] }],
  ])(
    "retries a %s stream that sends only keep-alives, at the idle limit and no sooner",
    async (protocol, opening, filler) => {
      const sent = network(endless(sse(opening), `: alive\n\n${sse(filler)}`), ok(REPLIES[protocol]));
      const { last, retries } = await ask(connect(protocol, { backend, idleTimeoutMs: 6 * MINUTE, retryDelayMs: 0 }));
      expect(retries).toMatchObject([{ error: { kind: "timeout" } }]);
      expect((sent[1]?.at ?? 0) / MINUTE).toBeCloseTo(6);
      expect(last?.type).toBe("reply");
    },
  );

  test.each(PROTOCOLS)("takes nothing from the environment and prints nothing over %s", async (protocol) => {
    const names = [
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "ANTHROPIC_BASE_URL",
      "OPENAI_ORG_ID",
      "OPENAI_PROJECT_ID",
      "OPENAI_BASE_URL",
      "GOOGLE_API_KEY",
      "GEMINI_API_KEY",
      "GOOGLE_GENAI_API_VERSION",
    ];
    for (const name of names) vi.stubEnv(name, "leaked");
    for (const name of ["ANTHROPIC_CUSTOM_HEADERS", "OPENAI_CUSTOM_HEADERS"]) vi.stubEnv(name, "x-extra: leaked");
    for (const name of ["ANTHROPIC_LOG", "OPENAI_LOG"]) vi.stubEnv(name, "debug");
    vi.stubEnv("GOOGLE_GENAI_USE_VERTEXAI", "true");
    const printed: unknown[] = [];
    for (const level of ["debug", "info", "log", "warn", "error"] as const)
      vi.spyOn(console, level).mockImplementation((line) => printed.push(line));
    const sent = network(ok(REPLIES[protocol]));

    expect((await ask(connect(protocol, { backend }))).last?.type).toBe("reply");
    expect(JSON.stringify(sent)).not.toMatch(/leaked|publishers/);
    expect(printed).toEqual([]);
  });

  test("takes a finished reply from a server that leaves the stream open", async () => {
    network(endless(REPLIES.chat, ": alive\n\n"));
    expect((await ask(connect("chat", { backend }))).last?.type).toBe("reply");
    expect(Date.now()).toBe(5_000);
  });
});

test("a local server gets 12 minutes by default, and not for ever", async () => {
  network(after(12 * MINUTE, ok(REPLIES.chat)), after(31 * MINUTE, ok(REPLIES.chat)));
  expect((await ask(connect("chat"))).last?.type).toBe("reply");
  expect((await ask(connect("chat"))).error?.kind).toBe("timeout");
});

describe("retry delays", () => {
  test.each<[string, Answer, number]>([
    ["retry-after", refuse(429, {}, { "retry-after": "3" }), 3_000],
    ["retry-after-ms", refuse(429, {}, { "retry-after": "3", "retry-after-ms": "250" }), 250],
    ["a date", refuse(503, {}, { "retry-after": new Date(7_000).toUTCString() }), 7_000],
    ["Gemini's retryDelay", refuse(429, { details: [{ retryDelay: "48s" }] }), 48_000],
    ["x-should-retry", refuse(400, {}, { "x-should-retry": "true", "retry-after": "1" }), 1_000],
  ])("follow %s", async (_, answer, delayMs) => {
    const sent = network(answer, ok(REPLIES.chat));
    expect((await ask(connect("chat"))).retries).toMatchObject([{ attempt: 1, delayMs }]);
    expect(sent.map(({ at }) => at)).toEqual([0, delayMs]);
  });

  test("double up to a cap, less jitter, and then stop", async () => {
    vi.spyOn(Math, "random").mockReturnValue(0.4);
    network(refuse(500));
    const { retries, error } = await ask(connect("chat"));
    expect(retries.map(({ delayMs }) => delayMs)).toEqual([450, 900, 1_800, 3_600, 7_200, 14_400, 27_000]);
    expect(error).toMatchObject({ kind: "server", status: 500 });
  });

  test.each<[string, Answer, string]>([
    ["a wait of an hour", refuse(429, {}, { "retry-after": "3600" }), "in 60 minutes"],
    ["x-should-retry: false", refuse(500, {}, { "x-should-retry": "false" }), "server error"],
    ["a spend limit", refuse(429, { details: { error_code: "enforced_spend_limit_reached" } }), "billing"],
    ["a daily quota", refuse(429, { details: [{ quotaId: "GenerateRequestsPerDayPerProject" }] }), "billing"],
    ["a prompt over the per-minute limit", refuse(429, { message: "input_token_count, limit: 1" }), "too long"],
    ["an unknown model", refuse(404, { message: "model 'm' not found" }), "--model"],
    ["a redirect", refuse(307, {}, { location: "http://127.0.0.1:2/" }), "redirects to http://127.0.0.1:2"],
  ])("are not tried for %s", async (_, answer, words) => {
    const sent = network(answer);
    expect((await ask(connect("chat"))).error?.message).toContain(words);
    expect(sent).toMatchObject([{ redirect: "manual" }]);
  });

  test("end as soon as the request is stopped", async () => {
    network(refuse(429, {}, { "retry-after": "60" }));
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 1_000);
    expect((await ask(connect("chat"), undefined, controller.signal)).error?.kind).toBe("aborted");
    expect(Date.now()).toBe(1_000);
  });
});

test("an error line names where the key came from, and never holds it", async () => {
  const sent = network(refuse(401, { message: `Wrong key\n\u001b${KEY}.` }));
  expect((await ask(connect("chat"))).error?.message).toBe(
    "local did not accept the API key (401): Wrong key [key]. Check the key in MY_KEY.",
  );
  expect((await ask(connect("chat", {}, `${KEY}\n값`))).error).toEqual({
    kind: "auth",
    message: expect.not.stringContaining(KEY),
  });
  expect(sent).toHaveLength(1);
});

test.each([
  [{}, "Run `haru setup` to replace the key in auth.json."],
  [{ OPENAI_API_KEY: KEY }, "Check the key in OPENAI_API_KEY."],
])("the advice for a refused key fits where it came from (%#)", async (variables, advice) => {
  network(refuse(401));
  const env = { OPENAI_BASE_URL: "http://127.0.0.1:1", ...variables };
  const endpoint = findEndpoint("openai", { env, stored: { source: "auth.json", keys: { openai: KEY } } });
  expect((await ask(connectModel(INFO, endpoint))).error?.message).toContain(advice);
});

test("a rejected image becomes a note from then on, and one that went through stays", async () => {
  const image = (data: string): Content => ({ type: "image", mediaType: "image/png", data });
  const sent = network((init) =>
    (String(init.body).includes("BAD") ? refuse(400, { message: "Could not process image" }) : ok(REPLIES.chat))(init),
  );
  const model = connect("chat");
  const history = [user(image("GOOD")), answered, user(image("BAD"))];
  await ask(model, history.slice(0, 1));

  expect((await ask(model, history)).notices).toEqual([expect.stringContaining("without one image")]);
  await ask(model, [...history, answered, user(image("NEW"))]);
  expect(
    sent.map(({ body }) =>
      String(body)
        .match(/GOOD|BAD|NEW|rejected/g)
        ?.join(" "),
    ),
  ).toEqual(["GOOD", "GOOD BAD", "GOOD rejected", "GOOD rejected NEW"]);
});

test("reasoning that the provider cannot read is left out from then on", async () => {
  const sent = network(refuse(400, { code: "invalid_encrypted_content" }), ok(REPLIES.responses));
  const model = connect("responses");
  const native = [{ type: "reasoning", encrypted_content: "STALE" }];
  const history = [user(textBlock("hi")), { ...answered, native }, user(textBlock("more"))];
  await ask(model, history);
  await ask(model, history);
  expect(sent.map(({ body }) => String(body).includes("STALE"))).toEqual([true, false, false]);
});

describe("a server that trims the prompt", () => {
  test.each(["word ".repeat(11_200), "값".repeat(14_000)])("is reported once, with both numbers (%#)", async (text) => {
    network(ok(chatReply(4_096)));
    const model = connect("chat");
    expect((await ask(model, [user(textBlock(text))])).notices).toEqual([
      expect.stringMatching(/4,096 of about 14,00\d.*--ctx-size/),
    ]);
    expect((await ask(model, [user(textBlock(text))])).notices).toEqual([]);
  });

  test("is not confused with a thrifty tokenizer", async () => {
    network(ok(chatReply(7_700)));
    expect((await ask(connect("chat"), [user(textBlock("漢字".repeat(7_000)))])).notices).toEqual([]);
  });
});
