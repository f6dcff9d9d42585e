import { describe, expect, test } from "vitest";
import type { ToolSpec } from "../../model/model.ts";
import { idClaimer } from "../calls.ts";
import type { CallDelta } from "./call-deltas.ts";
import { ChatReader } from "./reader.ts";

const properties = { file_path: { type: "string" }, limit: { type: "integer" } };
const READ = { name: "Read", description: "", inputSchema: { type: "object", properties } };

function replyTo(deltas: object[], finishReason = "stop", callable: ToolSpec[] = [READ], used: string[] = []) {
  const reader = new ChatReader({ claimId: idClaimer([], new Set(used)), callable });
  for (const delta of deltas) reader.read({ choices: [{ delta }] });
  reader.read({ choices: [{ delta: {}, finish_reason: finishReason }] });
  const reply = reader.finish();
  return { ...reply, calls: reply.content.filter((block) => block.type === "tool_call") };
}

const head = (args: string | Record<string, string>, more: CallDelta = {}): CallDelta => ({
  ...more,
  function: { name: "Read", arguments: args },
});
const tail = (args: string, more: CallDelta = {}): CallDelta => ({ ...more, function: { arguments: args } });
const streamed = (deltas: CallDelta[]) => deltas.map((delta) => ({ tool_calls: [delta] }));
const [A, B] = ['{"file_path":"a"}', '{"file_path":"b"}'];
const [first, second, zero] = [{ index: 0, id: "x" }, { index: 1, id: "y" }, { index: 0 }];

describe("streamed calls", () => {
  test.each<[string, CallDelta[]]>([
    ["are interleaved", [head("", first), head("", second), tail(B, { index: 1 }), tail(A, zero)]],
    ["share an index", [head("", first), tail(A, zero), head("", { index: 0, id: "y" }), tail(B, zero)]],
    ["have no index", [head("", { id: "x" }), head("", { id: "y" }), tail(A, { id: "x" }), tail(B, { id: "y" })]],
    ["have no id", [head(A, zero), head(B, { index: 1 })]],
    ["have neither", [head(""), tail(A), head(""), tail(B)]],
    ["share an index and have no id", [head(A, zero), head(B, zero)]],
    ["share an id", [head(A, first), head(B, { index: 1, id: "x" })]],
    ["share both", [head(A, first), head(B, first)]],
    ["have objects for arguments", [head({ file_path: "a" }), head({ file_path: "b" })]],
    [
      "repeat the name in every piece",
      [head(A.slice(0, 5), first), head(A.slice(5), first), head("", first), head(B, second)],
    ],
    ["are sent again when whole", [head("", first), tail(A, zero), head(A, first), head(B, second)]],
    ["get a new id with every piece", [head("", first), tail(A, { index: 0, id: "z" }), head(B, second)]],
  ])("two calls that %s stay two calls", (_, deltas) => {
    const { calls, stop } = replyTo(streamed(deltas));
    expect(calls.map((call) => call.input)).toEqual([{ file_path: "a" }, { file_path: "b" }]);
    expect(new Set(calls.map((call) => call.id)).size).toBe(2);
    expect(stop).toBe("tool_calls");
  });

  test("an id that an earlier reply used is replaced", () => {
    const { calls } = replyTo(streamed([head(A, first), head(B, second)]), "tool_calls", [READ], ["x"]);
    expect(calls.map((call) => call.id)).toEqual([expect.stringMatching(/^call_\w{32}$/), "y"]);
  });

  test.each(['{"file_path":"a', '{"file_path":"a"', "[]", "null", A + B])("%s is never patched", (args) => {
    expect(replyTo(streamed([head(args)]), "tool_calls").calls).toEqual([
      expect.objectContaining({ input: {}, defect: expect.any(String) }),
    ]);
  });

  test("empty arguments mean none, unless the reply ran out of room", () => {
    expect(replyTo(streamed([head("", first)])).calls).toEqual([
      { type: "tool_call", id: "x", name: "Read", input: {} },
    ]);
    expect(replyTo(streamed([head("")]), "length").calls[0]?.defect).toContain("cut off");
  });
});

describe("a call written as text", () => {
  const json = '{"name":"Read","arguments":{"file_path":"12","limit":3}}';

  test.each([
    json,
    `[TOOL_CALLS][${json}]`,
    `\`\`\`json\n${json}\n\`\`\``,
    `\n<tool_call>\n${json}\n</tool_call>\n`,
    `{"tool_calls":[{"type":"function","function":${json}}]}`,
    '{"name":"Read","parameters":"{\\"file_path\\":\\"12\\",\\"limit\\":3}"}',
    '<function=Read>{"file_path":"12","limit":3}</function>',
    "<tool_call>\n<function=Read>\n<parameter=file_path>\n12\n</parameter>\n<parameter=limit>\n3\n</parameter>\n</function>\n</tool_call>",
  ])("is recovered from %j", (content) => {
    expect(replyTo([{ content }])).toMatchObject({
      stop: "tool_calls",
      content: [{ type: "tool_call", name: "Read", input: { file_path: "12", limit: 3 } }],
    });
  });

  test("may be several", () => {
    expect(replyTo([{ content: `<tool_call>${json}</tool_call>\n`.repeat(2) }]).calls).toHaveLength(2);
  });

  test.each([
    `You could send ${json}`,
    `For example:\n\`\`\`json\n${json}\n\`\`\``,
    `<tool_call>${json}</tool_call> is the format.`,
    `<tool_call>${json}</tool_call> or <tool_call>${json}</tool_call>`,
    json.replace("Read", "Erase"),
    json.slice(0, -1),
    '{"name":"Read","description":"Reads a file","parameters":{"type":"object"}}',
    '{"name":"Read"}',
  ])("stays text in %j", (content) => {
    expect(replyTo([{ content }])).toMatchObject({ stop: "end", content: [{ type: "text", text: content }] });
  });

  test("stays text when calls are forbidden or the reply was cut short", () => {
    expect(replyTo([{ content: json }], "stop", []).calls).toEqual([]);
    expect(replyTo([{ content: json }], "length").calls).toEqual([]);
  });
});
