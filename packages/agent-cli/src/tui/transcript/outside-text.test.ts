import { NO_USAGE, textBlock } from "@haru/agent-sdk";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { streamRenderer } from "../markdown/markdown.ts";
import { createMarkdown } from "../markdown/marked-markdown.ts";
import { activityView } from "../status/activity.ts";
import { statusView } from "../status/status-view.ts";
import { createTheme } from "../theme.ts";
import { itemView } from "./item-view.ts";
import { liveView } from "./live-view.ts";
import { EMPTY_TRANSCRIPT, reduceTranscript } from "./transcript.ts";

// Without colours haru writes no sequence of its own, so any control character came from outside.
const theme = createTheme({ NO_COLOR: "1" });
const markdown = createMarkdown(theme);
const CONTROL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;

const PIECES = [
  ...["\x1b", "\x1b[2J", "\x1b[31m", "\x1b]52;c;aGk=\x07", "\x1b]8;;x\x1b\\", "\x1bP", "\x9b", "\x9d", "\x07", "\x00"],
  ...["\r", "\b", "\n", "\n\n", "\t", "\u202e", "&#27;", "&#x1b;[2J", "&#155;", "&#x202e;", "&#13;", "&#9;", "&#10;"],
  ...["[", "](", ")", "![", "<", ">", "http://a.test/", "`", "**", "- ", "# ", "|", "\n|-|\n", "\\", " ", "a", "설정"],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" }).map((parts) => parts.join(""));
const sizes = fc.record({ width: fc.integer({ min: 20, max: 60 }), isExpanded: fc.boolean() });
const canvasOf = (size) => ({ ...size, theme, say: ENGLISH });

function itemsOf(text) {
  const call = { id: "1", name: `mcp__${text}__${text}`, input: { description: text } };
  const hunks = [{ oldStart: 1, newStart: 1, lines: [text, `-${text}`, `+${text}a`] }];
  const diff = { type: "diff", path: text, hunks };
  const details = [
    undefined,
    diff,
    { type: "command", command: text, exitCode: 1 },
    { type: "summary", text },
    { type: "todos", todos: [{ content: text, status: "pending" }] },
    { type: "agent", agentType: text, end: text, calls: 1, tokens: 1, durationMs: 1 },
  ];
  const calls = [call, { ...call, id: "own-1" }, { ...call, name: "ExitPlanMode", input: { plan: text } }];
  const results = details.flatMap((details) =>
    [true, false].map((isError) => ({ message: { content: [textBlock(text)], isError }, details })),
  );
  const request = { call, subject: text, agent: { type: text }, always: Array(5).fill(text) };
  const blocks = [{ type: "heading", text }, { type: "text", text }, { type: "table", rows: [[text, text]] }, diff];
  return [
    ...["prompt", "reply", "reasoning", "divider", "summary", "output"].map((type) => ({ type, text })),
    { type: "welcome", cwd: text, name: text },
    { type: "notice", tone: "bad", text },
    { type: "output", text, blocks },
    { type: "question", question: { title: text, details: [text], options: [] } },
    ...[undefined, diff, { type: "plan", text }].map((preview) => ({
      type: "proposal",
      request: { ...request, preview },
    })),
    ...calls.flatMap((call) => results.map((result) => ({ type: "tool", call, subject: text, result }))),
  ];
}

function expectSafe(lines, width, label) {
  expect(
    lines.filter((line) => CONTROL.test(line) || stringWidth(line) > width),
    label,
  ).toEqual([]);
}

test("no item passes a control character on, or is wider than the window", async () => {
  const property = fc.property(hostile, sizes, (text, size) => {
    const canvas = canvasOf(size);
    // Only code may be wider.
    const width = /```|\t| {4}/.test(text) ? Number.POSITIVE_INFINITY : canvas.width;
    for (const item of itemsOf(text)) expectSafe(itemView(item, markdown, canvas), width, item.type);
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test("nor does Markdown, whatever its entities and links hold", async () => {
  const forms = [(t) => t, (t) => `[${t}](${t})`, (t) => `![${t}](<${t}> "${t}")`, (t) => `|${t}|\n|-|\n|${t}|`];
  const property = fc.property(hostile, fc.constantFrom(...forms), sizes, (text, form, size) => {
    const canvas = canvasOf(size);
    expectSafe(itemView({ type: "reply", text: form(text) }, markdown, canvas), Number.POSITIVE_INFINITY);
  });
  await fc.assert(property, { seed: 2, numRuns: 1_000 });
});

test("nor does anything live, when each character comes in a delta of its own", async () => {
  const property = fc.property(hostile, sizes, (text, size) => {
    const canvas = canvasOf(size);
    const call = (id) => ({ id, name: text, input: {} });
    const started = (id) => ({ type: "tool_start", call: call(id), subject: text });
    const deltas = ["reasoning_delta", "text_delta", "tool_output"].flatMap((type) =>
      [...text].map((piece) => ({ type, callId: "1", text: piece })),
    );
    const nested = { type: "subagent", callId: "2", agent: { type: text }, event: started("3") };
    const retry = { type: "retry", attempt: 1, maxAttempts: 2, delayMs: 1, error: { message: text } };
    const activity = {
      now: 0,
      turnStartedAt: 0,
      queue: [text],
      todos: [{ content: text, activeForm: text, status: "in_progress" }],
      showsTodos: true,
      jobs: [{ command: text, tail: text, isRunning: true }],
    };
    const renderStream = streamRenderer(markdown, canvas.width);
    let transcript = EMPTY_TRANSCRIPT;
    for (const action of [started("1"), started("2"), nested, ...deltas, { type: "progress", text }, retry]) {
      transcript = reduceTranscript(transcript, action, 0);
      const output = liveView({ transcript, now: 0 }, renderStream(transcript.stream.text).lines, 20, canvas);
      expectSafe([...output, ...activityView({ ...activity, transcript }, canvas)], canvas.width, action.type);
    }
    const totals = { usage: NO_USAGE, context: { share: 0 } };
    const status = { branch: text, problem: text };
    expectSafe(statusView({ model: { provider: text, id: text }, mode: "plan", totals, status }, canvas), canvas.width);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});
