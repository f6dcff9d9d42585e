import { readdirSync } from "node:fs";
import { join } from "node:path";
import { textBlock, textOf } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { createPermissions, locateHomes } from "../index.ts";
import { shell } from "../permissions/test-judge.ts";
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
  const { outputDir } = scratch.workspace;
  const { mode = "default", canAsk = true, hook = {}, rules = [] } = options;
  const permissions = createPermissions({
    ...{ project: scratch.project, directories: [], homes: locateHomes(scratch.env), outputDir, env: scratch.env },
    rules: rules.map((behavior) => ({ behavior, text: echo.name, source: "test", anchor: scratch.project })),
  });
  const steps = [];
  const gate = new Gate({
    ...{ tools: () => [echo], timeline, outputDir, permissions, canAsk, touched() {}, admit: (stored) => stored },
    circumstances: () => ({ mode, shellDirectory: scratch.project, hasOutsideText: false }),
    hooks: { run: async ({ name }) => steps.push(name) && { context: [], ...hook[name] } },
    checkpoints: { around: (_, run) => steps.push("checkpoint") && run() },
  });
  const review = (call) => gate.review({ type: "tool_call", id: "1", name: "Echo", input: { text: "hi" }, ...call });
  const result = async (call) => {
    const decided = await review(call);
    return decided.verdict === "run" ? decided.run(new AbortController().signal, () => {}) : decided.result;
  };
  return { review, result, runs, timeline, steps };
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

test("a null field is absent, and a quoted number is a number where one is due", async () => {
  using scratch = createScratch();
  const { result, runs } = gateWith(scratch);
  await result({ input: { text: "a", times: null } });
  await result({ input: { text: "3", times: "2" } });
  expect(runs).toEqual([{ text: "a" }, { text: "3", times: 2 }]);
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

test.each([{ canAsk: false }, { mode: "dontAsk" }])("what would ask is denied with %o", async (options) => {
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

const says = (decision) => ({ permission: { decision, reason: "the hook said so" } });

test.each([
  // the rule, the mode, what PreToolUse and PermissionRequest say, the verdict
  [undefined, "default", "allow", undefined, "run"],
  [undefined, "default", undefined, "allow", "run"],
  [undefined, "default", undefined, "deny", "refuse"],
  [undefined, "bypassPermissions", "deny", undefined, "refuse"],
  [undefined, "bypassPermissions", "ask", undefined, "ask"],
  [undefined, "plan", "allow", "allow", "ask"],
  ["allow", "default", "deny", undefined, "refuse"],
  ["allow", "default", "ask", "allow", "ask"],
  ["ask", "default", "allow", "allow", "ask"],
  ["deny", "bypassPermissions", "allow", "allow", "refuse"],
])("rule %s in %s with hooks saying %s and %s: %s", async (rule, mode, before, request, verdict) => {
  using scratch = createScratch();
  const hook = { PreToolUse: before && says(before), PermissionRequest: request && says(request) };
  const { review } = gateWith(scratch, { tier: "destructive" }, { mode, hook, rules: rule ? [rule] : [] });
  expect((await review()).verdict).toBe(verdict);
});

test("an input that a hook rewrote is validated and judged again", async () => {
  using scratch = createScratch();
  const tool = { paths: async ({ text }) => [scratch.path(text)] };
  const rewriting = (updatedInput) => gateWith(scratch, tool, { hook: { PreToolUse: { updatedInput } } }).review();
  expect(await rewriting({ text: "../outside" })).toMatchObject({ verdict: "ask", request: { subject: "../outside" } });
  expect(await rewriting({ text: 3 })).toMatchObject({ verdict: "refuse" });
});

test.each([
  ["read", ["PreToolUse", "PostToolUse"]],
  ["destructive", ["PreToolUse", "checkpoint", "PostToolUse"]],
])("a %s call passes %j", async (tier, expected) => {
  using scratch = createScratch();
  const { result, steps } = gateWith(scratch, { tier }, { rules: ["allow"] });
  await result();
  expect(steps).toEqual(expected);
});

describe.each(["git reset --hard", "git clean -f", "git checkout .", "rm -r ~", "pkill node"])(
  "the hazard %j",
  (command) => {
    // This Bash only notes what it was given.
    const bash = {
      name: "Bash",
      tier: "destructive",
      input: z.object({ command: z.string() }),
      subject: () => command,
    };

    test("is refused with nobody to ask, whatever is allowed, and once approved has a checkpoint first", async () => {
      using scratch = createScratch({ a: "1" });
      shell(scratch, "git init -q && git add . && git commit -qm one && echo 2 | tee a b");
      const tool = { ...bash, run: async () => attended.steps.push("run") && { content: [] } };
      const options = { rules: ["allow"], mode: "acceptEdits" };
      const [alone, attended] = [false, true].map((canAsk) => gateWith(scratch, tool, { ...options, canAsk }));
      const call = { name: "Bash", input: { command } };
      expect(await alone.review(call)).toMatchObject({ verdict: "refuse", result: { denied: true } });

      const approved = (await attended.review(call)).decide({ allow: true });
      await approved.run(new AbortController().signal, () => {});
      expect(attended.steps.slice(-3)).toEqual(["checkpoint", "run", "PostToolUse"]);
    });
  },
);
