import { Conversation, endpointAt, SAMPLE_MODELS, startModelServer } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { callsOf } from "../model/messages.ts";
import { EFFORTS } from "../model/model.ts";
import { catalogueFacts } from "./catalogue.ts";
import { connectModel } from "./connect.ts";

const PROTOCOL_OF = { anthropic: "anthropic", openai: "responses", google: "gemini", deepseek: "chat", local: "chat" };
const MODELS = {
  anthropic: ["sonnet-5-6", "opus-5-6", "opus-5-5", "opus-4-6", "fable-5-2", "haiku-5-5", "haiku-4-5"].map(
    (id) => `claude-${id}`,
  ),
  openai: ["gpt-6.2-sol", "gpt-6.3-astra", "gpt-6.1-terra", "gpt-6-luna"],
  google: ["4-hydrogen", "4-neon", "4-carbon", "4-argon", "3.8-flash", "3.5-flash-lite", "2.5-flash"].map(
    (id) => `gemini-${id}`,
  ),
  deepseek: ["deepseek-flash", "deepseek-v4-pro"],
};
const NAMES = Object.entries(MODELS).flatMap(([provider, ids]) => ids.map((id) => `${provider}/${id}`));

/** Two models of each protocol. */
const ROTATION = [
  "anthropic/claude-sonnet-5-6",
  "anthropic/claude-opus-5-6",
  "openai/gpt-6.2-sol",
  "openai/gpt-6-luna",
  "google/gemini-4-hydrogen",
  "google/gemini-3.8-flash",
  "deepseek/deepseek-flash",
  `local/${SAMPLE_MODELS.chat.id}`,
];

const CALLS = [
  { name: "Read", input: { path: "a" } },
  { name: "Read", input: { path: "b" } },
];

/** Calls on even requests and an answer on odd ones, each with reasoning. Each text fits in one delta. */
const toolLoop = (_, index) => ({ reasoning: `R${index}.`, text: `S${index}.`, calls: index % 2 ? [] : CALLS });

describe.each(["sdk", "http"])("over %s", (backend) => {
  function connect(server, name) {
    const [provider, id] = name.split("/");
    const info = { provider, id, ...catalogueFacts(provider, id) };
    return connectModel(info, endpointAt(server.url, PROTOCOL_OF[provider]), { backend });
  }

  test.each(NAMES)("%s takes every effort, and is told the lowest from the highest", async (name) => {
    await using server = await startModelServer(() => ({ text: "Yes." }));
    const model = connect(server, name);
    const texts = [];
    for (const effort of [undefined, ...EFFORTS])
      texts.push((await new Conversation("Go").ask(model, { effort })).text);
    expect(server.violations).toEqual([]);
    expect(texts).toEqual(Array(EFFORTS.length + 1).fill("Yes."));
    expect(server.requests[1].body).not.toEqual(server.requests.at(-1).body);
  });

  test.each(ROTATION)("a session can go from %s to every other model and back", async (home) => {
    for (const away of ROTATION.filter((name) => name !== home)) {
      await using server = await startModelServer(toolLoop);
      const conversation = new Conversation("Go");
      for (const name of [home, away, home]) {
        const model = connect(server, name);
        await conversation.ask(model);
        await conversation.answer().ask(model);
        conversation.say("More");
      }
      expect(server.violations, away).toEqual([]);
      expect(server.requests, away).toHaveLength(6);
      const [abroad, back] = [server.requests[3].text, server.requests[5].text];
      for (const index of [0, 1, 2]) expect(abroad, away).toContain(`"S${index}."`);
      expect(abroad, away).not.toMatch(/R[01]\./);
      expect(back, away).not.toMatch(/R[23]\./);
      const signatures = signaturesIn(server.requests[1].text);
      expect(signatures).toHaveLength(server.requests[1].protocol === "chat" ? 0 : 1);
      for (const signature of signatures) {
        expect(abroad, away).not.toContain(signature);
        expect(back, away).toContain(signature);
      }
    }
  });

  test("the model can change inside a tool loop", async () => {
    await using server = await startModelServer(() => ({ reasoning: "Hmm.", calls: CALLS }));
    const conversation = new Conversation("Go");
    const ids = [];
    // This Gemini gives its calls no ids.
    for (const name of ["google/gemini-2.5-flash", ...ROTATION, "google/gemini-2.5-flash", ...ROTATION.toReversed()]) {
      const { reply } = await conversation.ask(connect(server, name));
      expect(server.violations, name).toEqual([]);
      ids.push(...callsOf(reply).map((call) => call.id));
      conversation.answer();
    }
    expect(new Set(ids).size).toBe(server.requests.length * CALLS.length);
  });

  test.each(ROTATION)("%s takes a history whose call ids it would not have issued", async (name) => {
    await using server = await startModelServer([{ calls: CALLS }, { text: "Fine." }]);
    const conversation = new Conversation("Go");
    const { reply } = await conversation.ask(connect(server, "local/other"));
    for (const [index, call] of callsOf(reply).entries()) call.id = `functions.Read|${"x".repeat(80)}:${index}`;
    const { text } = await conversation.answer().ask(connect(server, name));
    expect([text, server.violations]).toEqual(["Fine.", []]);
  });
});

function signaturesIn(request) {
  return [...request.matchAll(/"(?:signature|encrypted_content|thoughtSignature)":"([^"]+)"/g)].map(
    (match) => match[1],
  );
}
