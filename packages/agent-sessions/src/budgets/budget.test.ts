import { catalogueFacts, textBlock } from "@haru/agent-core";
import { describe, expect, test } from "vitest";
import { Timeline } from "../timeline/timeline.ts";
import { entriesOf } from "../timeline/views.ts";
import { Budget } from "./budget.ts";
import { nudgeSource } from "./repeats.ts";
import { ASSUMED_PRICE } from "./spending.ts";

const END = { type: "turn_end", end: { reason: "completed" } };
const newTimeline = () => new Timeline("s", "/p", { save() {} });
const usage = (costUsd, input = 100) => ({ input, cacheRead: 0, cacheWrite: 0, output: 0, costUsd });
const reply = (used, content = [], stop = "end") => ({
  type: "reply",
  durationMs: 1,
  message: { role: "assistant", model: "t/m", content, stop, usage: used },
});
const user = (text) => ({ role: "user", source: "user", content: [textBlock(text)] });

function setUp(options = {}, timeline = newTimeline()) {
  const notices = [];
  const notify = (text) => notices.push(text);
  const budget = new Budget({ timeline, maxRounds: 500, announcesSpending: false, notify, ...options });
  const after = (body) => timeline.append(body) && budget.check();
  return { timeline, budget, notices, after, notes: () => entriesOf(timeline.all, "note").map(({ text }) => text) };
}

test("rounds are counted for each turn", () => {
  const { after, notes } = setUp({ maxRounds: 2 });
  const steps = [reply(usage(0)), reply(usage(0)), END, reply(usage(0))];
  expect(steps.map(after)).toEqual([undefined, "max_rounds", undefined, undefined]);
  expect(notes()).toEqual(["Stopped: the limit is 2 rounds in one turn."]);
});

describe("money", () => {
  test("counts this run's replies and side requests, across turns and rewinds, and outranks rounds", () => {
    const timeline = newTimeline();
    const earlier = timeline.append(reply(usage(40)));
    const { after, budget, notes } = setUp({ maxUsd: 1, maxRounds: 1 }, timeline);
    for (let turn = 0; turn < 8; turn++) timeline.append(reply(usage(0.1)));
    timeline.branchFrom(earlier.id, END);
    expect(after({ type: "spend", purpose: "summary", model: "t/m", usage: usage(0.1) })).toBeUndefined();
    expect(after(reply(usage(0.1)))).toBe("max_budget");
    timeline.append(END);
    expect(budget.check()).toBe("max_budget");
    expect(notes()[0]).toBe("Stopped: $1.00 spent, of $1.00.");
  });

  test("an unknown price is assumed, and that is said once", () => {
    const { after, notices, notes } = setUp({ maxUsd: 1 });
    expect([reply(usage(null, 60_000)), reply(usage(null, 60_000))].map(after)).toEqual([undefined, "max_budget"]);
    expect(notices).toEqual([expect.stringContaining("assumed $10 a million in and $50 a million out")]);
    expect(notes().at(-1)).toContain("$1.20 spent at the assumed price");
  });

  test.each([
    ["anthropic", "claude-fable-5-2"],
    ["openai", "gpt-6.3-astra"],
    ["google", "gemini-4-argon"],
  ])("the assumed price is above that of %s's dearest model", (provider, id) => {
    const { price } = catalogueFacts(provider, id);
    for (const kind of Object.keys(ASSUMED_PRICE))
      expect(ASSUMED_PRICE[kind]).toBeGreaterThan(price[kind] ?? price.input);
  });

  test("the cap holds on a server that reports no usage, and an interrupted reply does not trip it", () => {
    const { after, notices } = setUp({ maxUsd: 0.15 });
    after({ type: "prompt", message: user("word".repeat(10_000)) });
    expect([after(reply(usage(null, 0), [], "interrupted")), notices]).toEqual([undefined, []]);
    expect([reply(usage(null, 0)), reply(usage(null, 0))].map(after)).toEqual([undefined, "max_budget"]);
  });

  test("each new $5 of the session's total is announced once, if asked for", () => {
    const timeline = newTimeline();
    timeline.append(reply(usage(9)));
    const [loud, quiet] = [setUp({ announcesSpending: true }, timeline), setUp({ maxUsd: 99 }, timeline)];
    for (const usd of [0.5, 1, 1, 12]) loud.after(reply(usage(usd)));
    quiet.budget.check();
    expect(loud.notices).toEqual([
      "This session has passed $10: $10.50 so far.",
      "This session has passed $20: $23.50 so far.",
    ]);
    expect([loud.notes(), quiet.notices]).toEqual([loud.notices, []]);
  });

  test("a child timeline spends its parent's money", () => {
    const parent = setUp({ maxUsd: 1 });
    const timeline = newTimeline();
    const child = new Budget({ timeline, maxRounds: 9, announcesSpending: false, notify() {} }, parent.budget);
    expect(parent.after(reply(usage(0.6)))).toBeUndefined();
    timeline.append(reply(usage(0.6)));
    expect([child.check(), parent.budget.check()]).toEqual(["max_budget", "max_budget"]);
  });
});

describe("repeats", () => {
  const grep = { name: "Grep", input: { pattern: "x", path: "." }, output: "none" };
  const run = (output, input = {}) => ({
    name: "Bash",
    input: { command: "test", ...input },
    output,
    isError: true,
    details: { type: "command", command: "test", exitCode: 1 },
  });
  const edit = (old, isError) => ({ name: "Edit", input: { old }, output: isError ? "not found" : "edited", isError });

  /** Plays rounds as the loop would, and gives the numbers of those after which something happened. */
  function play(roundAt, rounds = 40) {
    const { timeline, budget } = setUp();
    const nudges = [];
    for (let round = 1; round <= rounds; round++) {
      const pairs = [roundAt(round)].flat().map((pair, index) => ({ ...pair, id: `${round}-${index}` }));
      const calls = pairs.map(({ id, name, input }) => ({ type: "tool_call", id, name, input }));
      timeline.append(reply(usage(0), calls, "tool_calls"));
      for (const { id, name, output, isError = false, details } of pairs) {
        const message = { role: "tool", callId: id, name, content: [textBlock(output)], isError };
        timeline.append({ type: "result", message, details });
      }
      if (budget.check() === "repeating") {
        timeline.append(END);
        expect([budget.check(), nudgeSource.poll(timeline.entries)]).toEqual([undefined, undefined]);
        return { nudges, stop: round };
      }
      const text = nudgeSource.poll(timeline.entries);
      if (text) nudges.push(round);
      if (text) timeline.append({ type: "context", topic: nudgeSource.topic, message: user(text) });
    }
    return { nudges };
  }

  test.each([
    ["one call under fresh ids", () => grep, 3, 6],
    ["keys in another order", (n) => (n % 2 ? grep : { ...grep, input: { path: ".", pattern: "x" } }), 3, 6],
    ["a reworded description", (n) => run("failed", { description: `try ${n}` }), 3, 6],
    ["long output under new names", (n) => run(`Read /out/${String(n).padStart(8, "0")}-abcd.txt`), 3, 6],
    ["two failing edits in turn", (n) => edit(n % 2, true), 5, 11],
    ["an edit made and taken back", (n) => edit(n % 2, false), 6, 12],
    ["a test between edits that all fail", (n) => (n % 2 ? run("failed") : edit(n, true)), 5, 11],
    ["many copies in each reply", () => Array(8).fill(grep), 3, 6],
  ])("%s is nudged once, then stopped", (_name, roundAt, nudge, stop) => {
    expect(play(roundAt)).toEqual({ nudges: [nudge], stop });
  });

  test.each([
    ["forty different reads", (n) => ({ name: "Read", input: { file_path: `${n}` }, output: "same" })],
    ["output that changes", (n) => run(`${n} left`)],
    ["a test between different edits", (n) => (n % 2 ? run("failed") : edit(n, false))],
    ["a different edit and the test in each round", (n) => [edit(n, false), run("failed")]],
  ])("%s is left alone", (_name, roundAt) => {
    expect(play(roundAt)).toEqual({ nudges: [] });
  });

  test("a model that gets somewhere and sticks again is nudged again", () => {
    expect(play((n) => (n === 5 ? edit(n, false) : grep))).toEqual({ nudges: [3, 8], stop: 11 });
  });
});
