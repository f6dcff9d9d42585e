import { Timeline } from "@haru/agent-sessions";
import { expect, test } from "vitest";
import { startSession } from "./test-session.ts";
import { cost, trace } from "./trace.ts";

const END = { type: "turn_end", end: { reason: "completed" } };
const usage = (costUsd) => ({ input: 1000, cacheRead: 2500, cacheWrite: 1500, output: 20, costUsd });
const reply = (content, costUsd = 0.5) => ({
  type: "reply",
  message: { model: "t/m", content, usage: usage(costUsd) },
});

function timelineOf(...bodies) {
  const timeline = new Timeline("s", "/p", { save() {} });
  for (const body of bodies) timeline.append(body);
  return timeline;
}
const run = async (command, timeline) => (await command("", { agent: { timeline } })).text.split("\n");

test("/trace shows the last turn's decisions in order, one a line", async () => {
  const timeline = timelineOf(
    { type: "note", topic: "retry", text: "an earlier turn" },
    END,
    { type: "note", topic: "retry", text: "Overloaded." },
    reply([{ type: "tool_call", id: "c", name: "Bash", input: { command: "rm a\nrm b" } }]),
    { type: "hook", event: "PreToolUse", handler: "./guard", callId: "c", outcome: "ok", durationMs: 4.2 },
    { type: "decision", callId: "c", allowed: false, by: "policy", reason: "a rule forbids it", rule: "Bash(rm *)" },
    { type: "compaction", trigger: "auto", tokensBefore: 90_000, tokensAfter: 8000, masked: ["a", "b"] },
    { type: "note", topic: "budget", text: "Stopped: $1.00 spent, of $1.00." },
    { type: "turn_end", end: { reason: "max_budget" } },
  );
  expect(await run(trace, timeline)).toEqual([
    "retry       Overloaded.",
    "hook        PreToolUse on Bash(rm a rm b): ok (./guard, 4 ms)",
    "permission  Bash(rm a rm b): denied by policy: a rule forbids it (rule Bash(rm *))",
    "compaction  auto: 90,000 → 8,000 tokens, masked 2 results",
    "budget      Stopped: $1.00 spent, of $1.00.",
    expect.stringMatching(/^end +Stopped at the spending limit/),
  ]);
});

test("/cost keeps cache reads and writes apart, and counts summaries and rewound work", async () => {
  const timeline = timelineOf(reply([]), reply([]));
  timeline.branchFrom(timeline.all[0].id, { type: "spend", purpose: "summary", model: "t/m", usage: usage(0.25) });
  expect(await run(cost, timeline)).toEqual([
    "t/m: $1.00",
    "2,000 input · 5,000 cache read · 3,000 cache write · 40 output",
    "",
    "t/m (summary): $0.25",
    "1,000 input · 2,500 cache read · 1,500 cache write · 20 output",
    "",
    "Total: $1.25",
    "3,000 input · 7,500 cache read · 4,500 cache write · 60 output",
    "",
    "50% of all input was read from the cache.",
  ]);
});

test("/cost counts a subagent's cache reads and writes", async () => {
  const delegate = { calls: [{ name: "Agent", input: { description: "look", prompt: "Look." } }] };
  const used = { input: 1, output: 1, cacheRead: 2000, cacheWrite: 300 };
  const script = [delegate, { text: "Seen." }, { text: "ok" }].map((step) => ({ ...step, usage: used }));
  const { say } = await startSession({ script });
  await say("go");
  expect(await say("/cost")).toMatch(/Total.*\n3 input · 6,000 cache read · 900 cache write/);
});

test("an unknown price is not shown as free, and an empty session says that it is", async () => {
  expect((await run(cost, timelineOf(reply([], null))))[0]).toMatch(/unknown$/);
  expect(await run(cost, timelineOf())).toEqual(["Nothing has been spent yet."]);
  expect(await run(trace, timelineOf())).toEqual(["No turn has run yet."]);
});
