import { NO_USAGE, textBlock, textOf } from "@haru/agent-core";
import { expect, test } from "vitest";
import { messageTokens } from "./size.ts";
import { filler, resultOf, TestSession } from "./test-session.ts";

const usage = (input, output = 0) => ({ ...NO_USAGE, input, output });
const prefix = (session, system, tools = []) =>
  session.timeline.append({ type: "prefix", model: "test/small", system, tools });

test.each([
  [10_000, 7000],
  [100_000, 95_000],
])("a window of %i, less the prefix and a reserve of at most the output limit, leaves %i", (window, budget) => {
  const session = new TestSession(window);
  expect(session.compactor.meter()).toMatchObject({ tokens: 0, share: 0, isNearLimit: false });
  prefix(session, filler(1000));
  expect(session.compactor.meter().budget).toBe(budget);
});

test("the size is the last reported usage plus an estimate of what came since", () => {
  const session = new TestSession();
  prefix(session, filler(1000));
  session.reply({ usage: { ...usage(1000, 200), cacheRead: 2000 } });
  session.prompt("가".repeat(500));
  session.reply({ content: [textBlock("나".repeat(100))] });
  expect(session.compactor.meter().tokens).toBe(2000 + 200 + 504 + 104);
});

test("usage from another model or from before a compaction is ignored", () => {
  const session = new TestSession();
  session.reply({ usage: usage(5000) });
  expect(session.compactor.meter().tokens).toBe(5004);
  session.model.info.id = "other";
  expect(session.compactor.meter().tokens).toBe(4);
  session.model.info.id = "small";
  session.timeline.append({ type: "compaction", trigger: "auto", masked: [], tokensBefore: 0, tokensAfter: 0 });
  expect(session.compactor.meter().tokens).toBe(4);
});

test("an image counts the same whatever the length of its data", () => {
  const image = (data) => messageTokens({ role: "user", content: [{ type: "image", mediaType: "image/png", data }] });
  expect(image("A")).toBeGreaterThan(1500);
  expect(image("A".repeat(1e6))).toBe(image("A"));
});

test("a Korean conversation without usage is warned of once and compacted in time", async () => {
  const session = new TestSession();
  session.prompt("시작");
  while (session.asked.length === 0) {
    session.round("가나다라마".repeat(40), "ok");
    await session.compactor.ensureFits(session.signal);
    expect(session.sent().replace(/[^가-힣]/g, "").length).toBeLessThan(8000 * 0.835);
  }
  expect(session.notices.filter((notice) => notice.includes("% full"))).toHaveLength(1);
});

test("tool schemas past their share are named once", async () => {
  const session = new TestSession();
  prefix(session, "", [{ name: "Big", description: filler(2000), inputSchema: {} }]);
  await session.compactor.ensureFits(session.signal);
  await session.compactor.ensureFits(session.signal);
  expect(session.notices).toEqual([expect.stringMatching(/Tool schemas take 20.1% .* their 15%/)]);
});

test("results past the round's room become notices, and the rest reach the model", async () => {
  const session = new TestSession();
  session.prompt("read");
  session.talk(10, 300);
  const calls = Array.from({ length: 12 }, (_, n) => ({ type: "tool_call", id: `c${n}`, name: "Read", input: {} }));
  session.reply({ content: calls });
  const details = { type: "summary", text: "read" };
  const admitted = calls.map(({ id }) => {
    const result = session.compactor.admit({ ...resultOf(`${id}: ${filler(1000)}`, id), details });
    return session.timeline.append({ type: "result", ...result });
  });
  expect(admitted.map((entry) => textOf(entry.message).includes("did run"))).toEqual(calls.map((_, n) => n >= 5));
  expect(admitted.at(-1)).toMatchObject({ details, message: { callId: "c11", isError: false } });

  await session.compactor.ensureFits(session.signal);
  expect(session.compactor.meter().share).toBeLessThan(1);
  expect(session.sent()).toContain(`c0: ${filler(1000)}`);
});

test("the round's share of the window is a setting", () => {
  const session = new TestSession(100_000, { settings: { reserveShare: 0.2, compactAt: 0.8, roundShare: 0.1 } });
  session.round("", filler(6000));
  expect(textOf(session.compactor.admit(resultOf(filler(3000))).message)).toBe(filler(3000));
  expect(textOf(session.compactor.admit(resultOf(filler(5000))).message)).toContain("did run");
});

test.each([filler(50_000), `${"한".repeat(9000)}${" ".repeat(90_000)}${"😀".repeat(9000)}`])(
  "one result larger than a small window keeps its head and tail (%#)",
  async (middle) => {
    const session = new TestSession(4000);
    session.prompt("read");
    session.reply({ content: [{ type: "tool_call", id: "call", name: "Read", input: {} }] });
    session.timeline.append({ type: "result", ...session.compactor.admit(resultOf(`HEAD ${middle} TAIL`)) });
    await session.compactor.ensureFits(session.signal);
    expect(session.sent()).toMatch(/HEAD.*left out.*TAIL.*did run/s);
    expect(session.sent().isWellFormed()).toBe(true);
    expect(session.compactor.meter().share).toBeLessThan(1);
  },
);

test("a denied call is never said to have run", () => {
  const denied = { ...resultOf(filler(5000)), denied: true };
  expect(new TestSession(4000).compactor.admit(denied)).toBe(denied);
});
