import { InteractiveSession } from "@haru/agent-sdk";
import { createScratch, startModelServer } from "@haru/testkit";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Controller } from "./controller.ts";
import { keysOf } from "./input/keys.ts";

afterEach(() => vi.useRealTimers());

async function start(script = [], options = {}) {
  const [scratch, server, exit] = [createScratch(), await startModelServer(script), vi.fn()];
  const env = { ...scratch.env, ...server.env };
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env,
    model: "anthropic/claude-sonnet-5-6",
    ...options,
  });
  onTestFinished(async () => {
    await session.close();
    await server[Symbol.asyncDispose]();
    scratch[Symbol.dispose]();
  });
  const controller = new Controller(session, exit);
  const press = (...names) => {
    for (const name of names) controller.press({ name });
  };
  const type = (text) => {
    for (const key of [...text].flatMap((character) => keysOf(character, {}))) controller.press(key);
  };
  const until = (check) => vi.waitFor(() => expect(check()).toBeTruthy(), { timeout: 15_000, interval: 10 });
  const idle = () => until(() => controller.snapshot().turnStartedAt === undefined);
  return { controller, state: controller.snapshot, session, server, exit, press, type, until, idle };
}

describe("approvals", () => {
  async function asking({ draft = "", isPlainEdit = true, wait = 1_000, always } = {}) {
    const tui = await start();
    vi.useFakeTimers();
    tui.type(draft);
    const call = { type: "tool_call", id: "1", name: "Edit", input: {} };
    const abort = new AbortController();
    const answer = tui.controller.approve({ call, subject: "a", reason: "why", isPlainEdit, always }, abort.signal);
    vi.advanceTimersByTime(wait);
    return { ...tui, answer, abort };
  }

  test.each([
    ["y", { allow: true }],
    ["ㅛ", { allow: true }],
    ["\r", { allow: true }],
    ["n", { allow: false }],
    ["ㅜ", { allow: false }],
    ["cyes, but later\r", { allow: false, comment: "yes, but later" }],
  ])("%j answers %j", async (keys, expected) => {
    const { type, answer, session } = await asking();
    type(keys);
    vi.advanceTimersByTime(500);
    expect(await answer).toEqual(expected);
    expect(session.permissionMode).toBe("default");
  });

  test("accepting edits changes the mode, and is offered only for a plain edit", async () => {
    const plain = await asking();
    plain.type("a\r");
    expect([await plain.answer, plain.session.permissionMode]).toEqual([{ allow: true }, "acceptEdits"]);
    vi.useRealTimers();
    const other = await asking({ isPlainEdit: false });
    other.type("a");
    expect(other.state()).toMatchObject({ isApprovalPending: true, mode: "default", editor: { text: "a" } });
  });

  test("always is offered only with a rule to save", async () => {
    const offered = await asking({ always: ["Edit(a)"] });
    offered.type("+\r");
    expect(await offered.answer).toEqual({ allow: true, always: true });
    vi.useRealTimers();
    const other = await asking();
    other.type("+");
    expect(other.state()).toMatchObject({ isApprovalPending: true, editor: { text: "+" } });
  });

  test("keys typed for the draft answer nothing, and the draft is intact afterwards", async () => {
    const { type, state, answer } = await asking({ draft: "tr", wait: 0 });
    for (const character of "y 1 more") {
      vi.advanceTimersByTime(600);
      type(character);
    }
    expect(state()).toMatchObject({ isApprovalPending: true, dialog: undefined });
    vi.advanceTimersByTime(1_000);
    type("n");
    expect([await answer, state().editor.text]).toEqual([{ allow: false }, "try 1 more"]);
  });

  test("typing that starts under an open dialog closes it until the next pause", async () => {
    const { type, state } = await asking();
    type("why not");
    expect(state()).toMatchObject({ isApprovalPending: true, editor: { text: "why not" } });
  });

  test.each(["actually no", "you missed one", "1 more thing", "2nd file first", "+1 but wait"])(
    "%j typed at an open dialog approves nothing",
    async (sentence) => {
      const { type, state } = await asking({ always: ["Edit(a)"] });
      for (const character of sentence) {
        type(character);
        vi.advanceTimersByTime(300);
      }
      expect(state()).toMatchObject({ isApprovalPending: true, mode: "default", editor: { text: sentence } });
    },
  );

  test("Esc right after a key that approves refuses", async () => {
    const { type, press, answer } = await asking();
    type("y");
    press("escape");
    expect(await answer).toEqual({ allow: false });
  });

  test("Enter approves nothing while there is a draft", async () => {
    const { type, state } = await asking({ draft: "more\\" });
    type("\r");
    expect(state()).toMatchObject({ isApprovalPending: true, editor: { text: "more\n" } });
  });

  test("a withdrawn request leaves no dialog or timer", async () => {
    const { abort, answer, state } = await asking({ wait: 0 });
    abort.abort();
    expect([await answer, state().isApprovalPending, vi.getTimerCount()]).toEqual([{ allow: false }, false, 0]);
  });
});

test("a message sent during a turn waits for it", async () => {
  const gate = Promise.withResolvers();
  const { type, state, server, idle } = await start([{ text: "one", after: gate.promise }, { text: "two" }]);
  type("first\rsecond\r");
  expect(state().queue).toEqual(["second"]);
  gate.resolve();
  await idle();
  const summary = expect.stringContaining("$");
  expect(state().transcript.items.map((item) => item.text)).toEqual([
    "first",
    "one",
    summary,
    "second",
    "two",
    summary,
  ]);
  expect(server.violations).toEqual([]);
});

test("stopping a turn returns queued messages to the draft, and the next one is delivered", async () => {
  const { type, press, state, server, until, idle } = await start([{ text: "one", fault: "stall" }, { text: "two" }]);
  type("first\rsecond\r");
  await until(() => server.requests.length);
  press("escape");
  expect(state()).toMatchObject({ queue: [], editor: { text: "second" } });
  type("!\r");
  await idle();
  expect(server.requests[1].text).toContain("second!");
});

test("Ctrl+C clears the draft, and exits only when pressed twice in a row", async () => {
  const { type, press, state, exit } = await start();
  vi.useFakeTimers();
  type("draft");
  press("ctrl+c");
  expect(state()).toMatchObject({ isExitArmed: true, editor: { text: "" } });
  vi.advanceTimersByTime(5_000);
  press("ctrl+c", "up", "ctrl+d");
  expect([state().editor.text, exit.mock.calls.length]).toEqual(["draft", 0]);
  press("ctrl+c", "ctrl+c");
  expect(exit).toHaveBeenCalledOnce();
});

test.each([
  ["default", ["acceptEdits", "plan", "default", "acceptEdits"]],
  ["bypassPermissions", ["default", "acceptEdits", "plan", "bypassPermissions"]],
])("from %s, Shift+Tab cycles through %j", async (permissionMode, expected) => {
  const { press, session } = await start([], { permissionMode });
  expect(expected.map(() => press("shift+tab") ?? session.permissionMode)).toEqual(expected);
});

test("only two Escs in a row, on an empty and idle input, rewind", async () => {
  const { type, press, state, server, until, idle } = await start([{ text: "one", fault: "stall" }]);
  const rewinds = () => state().transcript.items.filter((item) => item.text === "/rewind").length;
  type("go\r");
  await until(() => server.requests.length);
  press("escape");
  await idle();
  press("escape");
  type("x");
  press("escape", "escape", "backspace", "escape");
  expect(rewinds()).toBe(0);
  press("escape");
  expect(rewinds()).toBe(1);
  await idle();
});
