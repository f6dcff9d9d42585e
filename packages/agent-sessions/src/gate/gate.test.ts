import { readdirSync } from "node:fs";
import { join } from "node:path";
import { textBlock, textOf } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import * as z from "zod";
import { Timeline } from "../timeline/timeline.ts";
import { Gate } from "./gate.ts";

function gateWith(scratch, tool, options = {}) {
  const runs = [];
  const timeline = new Timeline("s", scratch.project, { save() {} });
  const echo = {
    name: "Echo",
    tier: "read",
    input: z.object({ text: z.string(), times: z.number().optional() }),
    subject: (input) => input.text,
    async run(input) {
      runs.push(input);
      return { content: [textBlock(input.text)] };
    },
    ...tool,
  };
  const places = {
    project: scratch.project,
    haruHome: scratch.path("~/.haru"),
    outputDir: scratch.workspace.outputDir,
  };
  const gate = new Gate({
    tools: [echo],
    timeline,
    places,
    mode: () => "default",
    canAsk: true,
    touched() {},
    ...options,
  });
  const review = (call) => gate.review({ type: "tool_call", id: "1", name: "Echo", input: { text: "hi" }, ...call });
  const result = async (call) => {
    const decided = await review(call);
    return decided.verdict === "run" ? decided.run(new AbortController().signal, () => {}) : decided.result;
  };
  return { review, result, runs, timeline };
}

test.each([
  [{ name: "Ecko" }, "There is no tool named Ecko. Use one of: Echo."],
  [{ input: { text: 3 } }, "Invalid arguments for Echo. text: Invalid input: expected string, received number"],
  [{ input: {}, defect: "the arguments were cut off" }, "Not run: the arguments were cut off"],
])("a bad call is an error that says what to correct: %j", async (call, expected) => {
  using scratch = createScratch();
  const { result, runs } = gateWith(scratch);
  expect((await result(call)).message).toMatchObject({ isError: true, content: [{ text: expected }] });
  expect(runs).toEqual([]);
});

test("null for an optional field means that it is absent", async () => {
  using scratch = createScratch();
  const { result, runs } = gateWith(scratch);
  await result({ input: { text: "a", times: null } });
  expect(runs).toEqual([{ text: "a" }]);
});

test("a throw is an error result", async () => {
  using scratch = createScratch();
  const { result } = gateWith(scratch, { run: () => Promise.reject(new Error("boom")) });
  expect((await result()).message).toMatchObject({ isError: true, content: [{ text: "boom" }] });
});

test.each([
  [" \n", "(no output)"],
  ["a\ud842", "a\ufffd"],
])("the result %j is stored as %j", async (text, stored) => {
  using scratch = createScratch();
  expect(textOf((await gateWith(scratch).result({ input: { text } })).message)).toBe(stored);
});

test("long output keeps its head and tail, and the whole goes to a file", async () => {
  using scratch = createScratch();
  const text = `HEAD${"𠮷".repeat(40_000)}TAIL`;
  const shown = textOf((await gateWith(scratch).result({ input: { text } })).message);
  const file = join(scratch.workspace.outputDir, readdirSync(scratch.workspace.outputDir)[0]);
  expect(shown).toMatch(/^HEAD.*TAIL$/s);
  expect(shown.length).toBeLessThanOrEqual(30_000);
  expect(shown.isWellFormed()).toBe(true);
  expect(shown).toContain(file);
  expect(scratch.read(file)).toBe(text);
});

test.each([{ canAsk: false }, { mode: () => "dontAsk" }])("what would ask is denied with %o", async (options) => {
  using scratch = createScratch();
  const { result, runs, timeline } = gateWith(scratch, { tier: "destructive" }, options);
  expect(await result()).toMatchObject({ denied: true, message: { isError: true } });
  expect(runs).toEqual([]);
  expect(timeline.entries.at(-1)).toMatchObject({ type: "decision", allowed: false, by: "policy" });
});

test("the user's refusal and comment reach the model and the timeline", async () => {
  using scratch = createScratch();
  const { review, timeline } = gateWith(scratch, { tier: "destructive" });
  const { result } = (await review()).decide({ allow: false, comment: "use make" });
  expect(textOf(result.message)).toContain("use make");
  expect(timeline.entries.at(-1)).toMatchObject({ type: "decision", allowed: false, by: "user" });
});

test("nobody is asked to approve a call that must fail", async () => {
  using scratch = createScratch();
  const { review } = gateWith(scratch, { tier: "destructive", preview: () => Promise.reject(new Error("no match")) });
  expect(await review()).toMatchObject({ verdict: "refuse", result: { message: { content: [{ text: "no match" }] } } });
});
