import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SendError } from "../channels/types.ts";
import { sayIn } from "../locale.ts";
import { Questions } from "./questions.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const { signal } = new AbortController();
const request = (subject, more) => ({ call: { name: "Tool", input: { subject } }, subject, reason: "why", ...more });

function setUp(fails = () => false) {
  const [sent, notices] = [[], []];
  const channel = {
    split: (text) => text.match(/.{1,200}/gs),
    removeButtons: async () => {},
    async send(_, message) {
      if (fails(message)) throw new SendError("unknown", "cut");
      return String(sent.push(message));
    },
  };
  const service = { channels: new Map([["chat", channel]]), say: sayIn("en"), log() {}, flush: async () => {} };
  const questions = new Questions(service, { channel: "chat", chat: "1" }, (text) => notices.push(text));
  return { questions, sent, notices };
}

test("a secret is never asked for", async () => {
  const { questions, sent, notices } = setUp();
  expect(await questions.ask({ title: "Your key?", options: [], isSecret: true }, signal)).toBeUndefined();
  expect([sent, notices]).toEqual([[], [expect.stringContaining("terminal")]]);
});

test("what cannot be shown in full gets no buttons", async () => {
  const { questions, sent, notices } = setUp(({ text }) => text.includes("lost"));
  expect(await questions.approve(request("x".repeat(5000)), signal)).toEqual({ allow: false });
  expect(await questions.approve(request(`lost ${"x".repeat(500)}`), signal)).toEqual({ allow: false });
  expect(sent).toEqual([]);
  expect(notices).toEqual([expect.stringContaining("too long"), expect.stringContaining("could not be sent")]);
});

test("only a button that was offered counts, and silence is no", async () => {
  const { questions, sent } = setUp();
  const answer = questions.approve(request("a"), signal);
  await vi.advanceTimersByTimeAsync(599_000);
  const [yes] = sent[0].buttons;
  expect([yes.data.replace(/0$/, "2"), "other:0", ""].map((data) => questions.press(data))).toEqual([
    false,
    false,
    false,
  ]);
  expect(questions.type("yes")).toBe(false);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await answer).toEqual({ allow: false });
  expect(questions.press(yes.data)).toBe(false);
});

test("a call with no preview shows all of its input, and the rule that Always saves", async () => {
  const { questions, sent } = setUp();
  const call = { name: "mcp__mail__send", input: { to: "a@example.com", body: "one\ntwo" } };
  const answer = questions.approve(request("send", { call, always: ["mcp__mail__send"] }), signal);
  await vi.advanceTimersByTimeAsync(0);
  expect(sent[0].text).toContain('to: "a@example.com"\nbody: "one\\ntwo"');
  expect(sent[0].text).toContain("saves:\nmcp__mail__send");
  questions.press(sent[0].buttons[2].data);
  expect(await answer).toEqual({ allow: true, always: true });
});
