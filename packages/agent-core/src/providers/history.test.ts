import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type AssistantMessage, type Content, type Message, type ToolCall, textBlock } from "../model/messages.ts";
import { NO_USAGE } from "../model/usage.ts";
import { preparePrompt } from "./history.ts";

const INFO = { provider: "p", id: "m", contextWindow: 100_000, maxOutput: 1_000, images: true };
const IMAGE = { type: "image", mediaType: "image/png", data: "AAAA" } as const;

const user = (text: string): Message => ({ role: "user", source: "user", content: [textBlock(text)] });
const call = (id: string, name = "Read"): ToolCall => ({ type: "tool_call", id, name, input: {} });
const reply = (content: AssistantMessage["content"], more: Partial<AssistantMessage> = {}): Message => ({
  role: "assistant",
  content,
  model: "p/m",
  stop: "end",
  usage: NO_USAGE,
  ...more,
});
const result = (callId: string, content: Content[], isError = false): Message => ({
  role: "tool",
  callId,
  name: "Read",
  content,
  isError,
});
const turnsOf = (messages: Message[], info = INFO) =>
  preparePrompt({ system: "", tools: [], cacheKey: "s", messages }, info).turns;
const said = (...texts: string[]) => ({ role: "user", content: texts.map(textBlock) });
const note = (words: string) => textBlock(expect.stringContaining(words));

test("gives each call one result, in the order of the calls, and drops strays", () => {
  const turns = turnsOf([
    result("early", [textBlock("stray")]),
    user("go"),
    reply([call("a"), call("b"), call("c")]),
    result("b", [textBlock("B")]),
    user("reminder"),
    result("a", [textBlock("A")]),
    result("a", [textBlock("again")]),
    result("z", [textBlock("stray")]),
  ]);
  const results = [
    { callId: "a", content: [textBlock("A")] },
    { callId: "b", content: [textBlock("B")] },
    { callId: "c", content: [note("unknown")], isError: true },
  ];
  expect(turns).toMatchObject([said("go"), { results }, said("reminder")]);
});

test("drops blank text and replies that said nothing, and joins the user messages around them", () => {
  const thought = reply([{ type: "reasoning", text: "hm" }, textBlock(" \n")], { native: [{ type: "thinking" }] });
  expect(turnsOf([user("one"), thought, user(" "), reply([]), user("two")])).toEqual([said("one", "two")]);
});

test("stands in for an empty result", () => {
  const turns = turnsOf([user("go"), reply([call("a")]), result("a", [textBlock("\n")])]);
  expect(turns[1]).toMatchObject({ results: [{ content: [textBlock("(no output)")], isError: false }] });
});

test("neither opens nor ends with the assistant, unless it paused", () => {
  expect(turnsOf([reply([textBlock("hi")])]).map((turn) => turn.role)).toEqual(["user", "assistant", "user"]);
  const paused = reply([textBlock("hi")], { stop: "pause", native: [{ type: "text", text: "hi" }] });
  expect(turnsOf([user("go"), paused]).map((turn) => turn.role)).toEqual(["user", "assistant"]);
});

test("keeps the native form only for the model that wrote it", () => {
  const history = [user("go"), reply([textBlock("hi")], { native: [{ signature: "s" }] })];
  expect(turnsOf(history)[1]).toHaveProperty("native", [{ signature: "s" }]);
  expect(turnsOf(history, { ...INFO, id: "other" })[1]).not.toHaveProperty("native");
  expect(turnsOf(history, { ...INFO, provider: "other" })[1]).not.toHaveProperty("native");
});

test("renames ids and names that a provider would refuse, and then leaves out the native form that holds them", () => {
  const odd = reply([call("fn.Read:0", "api:Read"), call("fn.Read:0")], { native: [{ id: "fn.Read:0" }] });
  const [, turn] = turnsOf([
    user("go"),
    odd,
    result("fn.Read:0", [textBlock("1")]),
    result("fn.Read:0", [textBlock("2")]),
  ]);
  expect(turn).toMatchObject({
    calls: [{ id: "fn_Read_0_1", name: "api_Read" }, { id: "fn_Read_0_2" }],
    results: [
      { callId: "fn_Read_0_1", content: [textBlock("1")] },
      { callId: "fn_Read_0_2", content: [textBlock("2")] },
    ],
  });
  expect(turn).not.toHaveProperty("native");
});

test("puts a note where an image cannot go", () => {
  const history = [user("go"), reply([call("a"), call("b")]), result("a", [IMAGE]), result("b", [IMAGE], true)];
  expect(turnsOf(history)[1]).toMatchObject({ results: [{ content: [IMAGE] }, { content: [note("failed")] }] });
  expect(turnsOf(history, { ...INFO, images: false })[1]).toHaveProperty("results.0.content", [note("cannot see")]);
});

test("mends half characters everywhere", () => {
  const half = "𠮷".slice(0, 1);
  const messages = [user(half), reply([{ ...call("a"), input: { [half]: [half] } }], { native: [half] })];
  const tools = [{ name: "Read", description: half, inputSchema: {} }];
  const sent = JSON.stringify(preparePrompt({ system: half, tools, messages, cacheKey: "s" }, INFO));
  expect(sent.match(/\uFFFD/g)).toHaveLength(6);
  expect(sent).not.toContain("\\ud8");
});

test("any history gets unique portable ids, stays as stored, and keeps its past as it grows", async () => {
  const id = fc.constantFrom("a", "a_1", "", "x.y", "z".repeat(70));
  const text = fc.constantFrom("", " ", "words");
  const message = fc.oneof(
    text.map(user),
    fc
      .tuple(text, fc.array(id, { maxLength: 3 }))
      .map(([words, ids]) => reply([textBlock(words), ...ids.map((one) => call(one))])),
    fc.tuple(id, text).map(([one, words]) => result(one, [textBlock(words)])),
  );
  const property = fc.property(fc.array(message), fc.array(message), (past, future) => {
    const answered = [...past, reply([textBlock("done")])];
    const history = [...answered, ...future];
    const stored = structuredClone(history);
    const turns = turnsOf(history);
    const before = turnsOf(answered).slice(0, -1);
    const ids = turns.flatMap((turn) => (turn.role === "assistant" ? turn.calls.map((one) => one.id) : []));

    expect(history).toEqual(stored);
    expect(turns.slice(0, before.length)).toEqual(before);
    expect([...new Set(ids)].filter((one) => /^[\w-]{1,40}$/.test(one))).toEqual(ids);
  });
  await fc.assert(property, { seed: 1 });
});
