import stringWidth from "string-width";
import { expect, test } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { createTheme } from "../theme.ts";
import { EMPTY_TRANSCRIPT, reduceTranscript } from "../transcript/transcript.ts";
import { activityView } from "./activity.ts";
import { statusView } from "./status-view.ts";

const canvasOf = (width) => ({ width, theme: createTheme({ NO_COLOR: "1" }), say: ENGLISH });
const status = {
  model: { provider: "anthropic", id: "claude-sonnet-5" },
  effort: "high",
  mode: "plan",
  totals: { usage: { costUsd: 0.31 }, context: { share: 0.34 } },
  status: { branch: "main" },
};
const activity = { now: 4_000, turnStartedAt: 0, transcript: EMPTY_TRANSCRIPT, queue: [], todos: [], jobs: [] };

test("the status is one line, or two at 40 columns", () => {
  expect(statusView(status, canvasOf(100))).toEqual([
    "  anthropic/claude-sonnet-5 · high effort · plan mode · ━━━─── 34% context · $0.31 · main",
  ]);
  expect(statusView(status, canvasOf(40))).toEqual([
    "  claude-sonnet-5 · high · plan mode",
    "  ━━━─── 34% context · $0.31 · main",
  ]);
});

test.each([
  {},
  { hint: "Press Ctrl+C again to exit" },
  { status: { custom: ["설정 ".repeat(50)] } },
  { status: { custom: [] } },
])("with %j, it fits and shows the permission mode at every width", (more) => {
  for (let width = 20; width <= 120; width++) {
    const lines = statusView({ ...status, mode: "bypassPermissions", ...more }, canvasOf(width));
    expect(lines.join("\n")).toContain("bypass permissions");
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  }
});

test("a long to-do list shows the part around the current task, which names the activity", () => {
  const statusOf = (index) => (index < 5 ? "completed" : index === 5 ? "in_progress" : "pending");
  const todos = Array.from({ length: 12 }, (_, n) => ({
    content: `Do ${n}`,
    activeForm: `Doing ${n}`,
    status: statusOf(n),
  }));
  expect(activityView({ ...activity, todos, showsTodos: true }, canvasOf(40))).toEqual([
    "⠋ Doing 5 4s · esc to stop",
    ...["  ✓ Do 4", "  ▸ Do 5", "  ○ Do 6", "  ○ Do 7", "  ○ Do 8", "  … 5 of 12 done"],
  ]);
  expect(activityView({ ...activity, todos }, canvasOf(40))[1]).toBe("  5 of 12 done · ctrl+t shows the list");
});

test("between turns, only open to-dos and running jobs are shown", () => {
  const jobs = [
    { command: "npm run dev", isRunning: true, tail: "starting\nready\n" },
    { command: "make", isRunning: false, tail: "" },
  ];
  const idle = {
    ...activity,
    turnStartedAt: undefined,
    todos: [{ content: "a", status: "completed" }],
    showsTodos: true,
  };
  expect(activityView({ ...idle, jobs }, canvasOf(60))).toEqual(["  ◌ npm run dev in the background · ready"]);
});

test("a command's progress is shown until it ends", () => {
  const during = reduceTranscript(EMPTY_TRANSCRIPT, { type: "progress", text: "Cloning" }, 0);
  const after = reduceTranscript(during, { type: "turn_end", end: { reason: "completed" } }, 0);
  const lines = [during, after].flatMap((transcript) => activityView({ ...activity, transcript }, canvasOf(40)));
  expect(lines).toEqual(["⠋ Cloning 4s · esc to stop", "⠋ Working 4s · esc to stop"]);
});
