import { CONNECTIONS, Conversation, endpointAt, SAMPLE_KEY, SAMPLE_MODELS, startModelServer } from "@haru/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { callsOf, textOf } from "../model/messages.ts";
import { modelName, PROTOCOLS } from "../model/model.ts";
import { connectModel } from "./connect.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const IMAGE = { type: "image", mediaType: "image/png", data: PIXEL };
const read = (path) => ({ name: "Read", input: { path } });
const count = (text, part) => text.split(part).length - 1;

/** Whatever else the test asserts, it fails if a request broke one of the API's rules. */
async function connect(protocol, backend, script, facts = {}) {
  const server = await startModelServer(script, { apiKey: SAMPLE_KEY });
  onTestFinished(async () => {
    await server[Symbol.asyncDispose]();
    expect(server.violations).toEqual([]);
  });
  const info = { ...SAMPLE_MODELS[protocol], ...facts };
  return { requests: server.requests, model: connectModel(info, endpointAt(server.url, protocol), { backend }) };
}

describe.each(CONNECTIONS)("%s over %s", (protocol, backend) => {
  const start = (script, facts) => connect(protocol, backend, script, facts);

  test("streams reasoning and text, then gives the whole reply", async () => {
    const { model, requests } = await start([{ reasoning: "A greeting.", text: "Hello there, you." }]);
    const { events, reply, text, reasoning } = await new Conversation("Say hello").ask(model);
    expect([reasoning, text]).toEqual(["A greeting.", "Hello there, you."]);
    expect(events.filter((event) => event.type === "text_delta").length).toBeGreaterThan(1);
    expect(reply).toMatchObject({ role: "assistant", model: modelName(model.info), stop: "end" });
    expect(reply.content).toEqual([
      { type: "reasoning", text: reasoning },
      { type: "text", text },
    ]);
    expect(requests).toHaveLength(1);
    expect(requests[0].protocol).toBe(protocol);
    for (const sent of ["Be brief.", "Say hello", "Writes a file."]) expect(count(requests[0].text, sent)).toBe(1);
  });

  test("keeps parallel calls apart and returns each its result", async () => {
    const calls = [read("a"), read("b"), { name: "Write", input: {} }];
    const { model, requests } = await start([{ calls }, { text: "Done." }]);
    const conversation = new Conversation("Go");
    const { reply } = await conversation.ask(model);
    expect(reply.stop).toBe("tool_calls");
    expect(reply.content).toEqual(calls.map((call) => ({ type: "tool_call", id: expect.any(String), ...call })));
    expect(new Set(callsOf(reply).map((call) => call.id)).size).toBe(3);
    expect((await conversation.answer(["RESULT"]).ask(model)).text).toBe("Done.");
    expect(count(requests[1].text, "RESULT")).toBe(3);
  });

  test.each([
    ["as it is", (messages) => messages],
    ["after a trip through JSON", (messages) => JSON.parse(JSON.stringify(messages))],
  ])("replays every round's reasoning from the history %s", async (_, reload) => {
    const script = [
      { reasoning: "First.", text: "Reading.", calls: [read("a"), read("b")] },
      { reasoning: "", calls: [read("c")] },
      { reasoning: "Third.", text: "Found it." },
      { text: "You are welcome." },
    ];
    const facts = protocol === "chat" ? { provider: "deepseek", id: "deepseek-flash" } : {};
    const { model, requests } = await start(script, facts);
    const conversation = new Conversation("Find it");
    for (const { calls } of script) {
      expect((await conversation.ask(model)).error).toBeUndefined();
      if (calls) conversation.answer();
      conversation.say("A reminder.");
      conversation.messages = reload(conversation.messages);
    }
    // The server has verified each of these. What remains to be shown is that none was left out.
    const proof = {
      anthropic: /"signature":"[^"]/g,
      responses: /"encrypted_content":"[^"]/g,
      gemini: /"thoughtSignature":"(?!skip)/g,
      chat: /"reasoning_content":"/g,
    }[protocol];
    const replayed = requests.map(({ text }) => text.match(proof)?.length ?? 0);
    expect(replayed).toEqual([0, 1, 2, protocol === "chat" ? expect.toBeOneOf([2, 3]) : 3]);
    // Chat Completions has no signatures: the text itself goes back.
    if (protocol === "chat") expect(requests[3].text).toContain(`"reasoning_content":"${script[0].reasoning}"`);
  });

  test("sends images from the user and from tools", async () => {
    const { model, requests } = await start([{ calls: [read("a.png"), read("b.png")] }, { text: "Pixels." }]);
    const conversation = new Conversation("Compare", IMAGE);
    await conversation.ask(model);
    expect((await conversation.answer([IMAGE]).ask(model)).text).toBe("Pixels.");
    expect(requests.map(({ text }) => count(text, PIXEL))).toEqual([1, 3]);
  });

  test("sends no image to a model that cannot see", async () => {
    const { model, requests } = await start([{ calls: [read("a.png")] }, { text: "Sorry." }], { images: false });
    const conversation = new Conversation(IMAGE);
    await conversation.ask(model);
    expect((await conversation.answer([IMAGE]).ask(model)).text).toBe("Sorry.");
    expect(requests.map(({ text }) => count(text, PIXEL))).toEqual([0, 0]);
  });

  test.each([
    ["nothing", [], false],
    ["blank text", [" \n"], false],
    ["an empty error", [""], true],
    ["an error with an image", [IMAGE], true],
  ])("goes on after a tool returns %s", async (_, content, isError) => {
    const { model, requests } = await start([{ calls: [read("a")] }, { text: "Noted." }]);
    const conversation = new Conversation("Go");
    await conversation.ask(model);
    expect((await conversation.answer(content, isError).ask(model)).text).toBe("Noted.");
    expect(requests[1].text).not.toMatch(/"(output|error|content)":"( \\n)?"[,}](?!"tool_calls)/);
  });

  test("goes on after calls that were never answered", async () => {
    const { model } = await start([{ reasoning: "Hmm.", calls: [read("a"), read("b")] }, { text: "Stopped." }]);
    const conversation = new Conversation("Go");
    await conversation.ask(model);
    expect((await conversation.say("Never mind").ask(model)).text).toBe("Stopped.");
  });

  test("counts cached tokens apart from the rest, and prices them", async () => {
    const usage = { input: 1000, output: 200, cacheRead: 30_000, cacheWrite: protocol === "gemini" ? 0 : 4000 };
    const { model } = await start([{ reasoning: "Hmm.", text: "Yes.", usage }]);
    const { reply } = await new Conversation("Go").ask(model);
    expect(reply.usage).toEqual({ ...usage, costUsd: expect.closeTo(protocol === "gemini" ? 0.007 : 0.017, 9) });
  });

  test("gives no cost without a price", async () => {
    const { model } = await start([{ text: "Yes.", usage: { input: 900, output: 2 } }], { price: undefined });
    const { reply } = await new Conversation("Go").ask(model);
    expect(reply.usage).toEqual({ input: 900, output: 2, cacheRead: 0, cacheWrite: 0, costUsd: null });
  });

  test("forbids calls without taking the tools away", async () => {
    const { model, requests } = await start([{ reasoning: "Hmm.", calls: [read("a")] }, { text: "Summary." }]);
    const conversation = new Conversation("Go");
    await conversation.ask(model);
    await conversation.answer().ask(model, { forbidCalls: true });
    const ban = {
      anthropic: { tool_choice: { type: "none" } },
      gemini: { toolConfig: { functionCallingConfig: { mode: "NONE" } } },
    }[protocol] ?? { tool_choice: "none" };
    expect(requests[0].body).not.toMatchObject(ban);
    expect(requests[1].body).toMatchObject({ ...ban, tools: requests[0].body.tools });
  });

  test("needs no tools and no system prompt", async () => {
    const { model } = await start([{ text: "A title" }]);
    const { text } = await new Conversation("Name this").ask(model, { system: "", tools: [], forbidCalls: true });
    expect(text).toBe("A title");
  });

  test("gets an awkward schema accepted", async () => {
    const inputSchema = {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "object",
      properties: {
        kind: { const: "issue" },
        labels: { type: "array" },
        fields: { type: "object", propertyNames: { pattern: "^x" } },
        branch: { type: "string", pattern: "^(?!-)" },
      },
      anyOf: [{ required: ["kind"] }, { required: ["labels"] }],
    };
    const { model, requests } = await start([{ text: "Fine." }]);
    const { text } = await new Conversation("Go").ask(model, {
      tools: [{ name: "File", description: "", inputSchema }],
    });
    expect(text).toBe("Fine.");
    for (const name of [...Object.keys(inputSchema.properties), "issue"])
      expect(requests[0].text).toContain(`"${name}"`);
  });

  test.each([
    ["nothing", {}],
    ["blank text", { text: " \n" }],
    ["only reasoning", { reasoning: "Hmm." }],
    ["blank text before a call", { reasoning: "Hmm.", text: "\n\n", calls: [read("a")] }],
  ])("goes on after a reply of %s", async (_, silent) => {
    const { model } = await start([silent, { reasoning: "Again.", text: "Here." }, { text: "Bye." }]);
    const conversation = new Conversation("Go");
    const { reply } = await conversation.ask(model);
    expect([reply.stop, textOf(reply).trim()]).toEqual([silent.calls ? "tool_calls" : "end", ""]);
    expect((await conversation.answer().say("Hello?").ask(model)).text).toBe("Here.");
    expect((await conversation.say("Bye").ask(model)).text).toBe("Bye.");
  });

  test.each(["max_tokens", "refusal"])("reports a stop for %s, keeps the text and goes on", async (stop) => {
    const { model } = await start([{ reasoning: "Hmm.", text: "So far", stop }, { text: "Next." }]);
    const conversation = new Conversation("Go");
    const { reply } = await conversation.ask(model);
    expect([reply.stop, textOf(reply)]).toEqual([stop, "So far"]);
    expect((await conversation.say("And?").ask(model)).text).toBe("Next.");
  });

  test("sends no half of a character", async () => {
    const half = "𠮷".slice(0, 1);
    // Gemini's arguments are always well formed, and signed as they are.
    const call = read(protocol === "gemini" ? "b" : `b${half}`);
    const { model, requests } = await start([{ text: `a${half}`, calls: [call] }, { text: "Fine." }]);
    const conversation = new Conversation(`c${half} 𠮷`);
    const system = `d${half}`;
    await conversation.ask(model, { system });
    expect((await conversation.answer([`e${half}`]).ask(model, { system })).text).toBe("Fine.");
    expect(requests[1].text).toContain("𠮷");
    // Escaped twice, inside arguments that are themselves JSON, it is only text to the API.
    expect(requests[1].text).not.toMatch(/(?<!\\)\\ud[89a-f]/i);
  });

  test("keeps characters whole when they arrive a byte at a time", async () => {
    const word = "값=漢😀";
    const { model } = await start([{ text: word, calls: [read(word)], chunkBytes: 1 }]);
    const { reply, text } = await new Conversation("Go").ask(model);
    expect([text, textOf(reply), callsOf(reply)[0].input.path]).toEqual([word, word, word]);
  });
});

test.each(PROTOCOLS)("both backends send %s the same request", async (protocol) => {
  const first = { reasoning: "Hmm.", text: "Reading.", calls: [read("a"), read("b")] };
  const sdk = await connect(protocol, "sdk", [first, { text: "Done." }]);
  const http = await connect(protocol, "http", [{ text: "Done." }]);
  const conversation = new Conversation("Look", IMAGE);
  await conversation.ask(sdk.model);
  conversation.answer(["See:", IMAGE]).say("A reminder.");
  const history = conversation.messages;
  for (const { model } of [sdk, http]) {
    conversation.messages = [...history];
    expect((await conversation.ask(model, { effort: "high", forbidCalls: true })).text).toBe("Done.");
  }
  expect(http.requests[0].path).toBe(sdk.requests[1].path);
  expect(http.requests[0].body).toEqual(sdk.requests[1].body);
});

describe.each(["sdk", "http"])("caching over %s", (backend) => {
  test("Anthropic gets marks on the system prompt and on where this request and the last one end", async () => {
    const { model, requests } = await connect("anthropic", backend, () => ({ calls: [read("a"), read("b")] }));
    const conversation = new Conversation("Go");
    for (let round = 0; round < 4; round++) {
      await conversation.ask(model);
      conversation.answer();
    }
    const marks = ({ messages }) =>
      messages.flatMap(({ content }, m) => content.flatMap((block, b) => (block.cache_control ? [`${m}.${b}`] : [])));
    expect(requests.map(({ body }) => marks(body))).toEqual([["0.0"], ["0.0", "2.1"], ["2.1", "4.1"], ["4.1", "6.1"]]);
    for (const { body } of requests) expect(body.system.at(-1).cache_control).toMatchObject({ type: "ephemeral" });
    expect(JSON.stringify(conversation.messages)).not.toContain("cache_control");
  });

  test("OpenAI gets the session's cache key, and is asked to store nothing", async () => {
    const { model, requests } = await connect("responses", backend, [{ text: "Yes." }]);
    await new Conversation("Go").ask(model, { cacheKey: "abc" });
    expect(requests[0].body).toMatchObject({ prompt_cache_key: "abc", store: false });
  });
});
