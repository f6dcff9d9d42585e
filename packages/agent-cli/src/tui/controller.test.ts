import { InteractiveSession } from "@haru/agent-sdk";
import { createScratch, startModelServer } from "@haru/testkit";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Controller } from "./controller.ts";
import { ENGLISH } from "./language/say.ts";

afterEach(() => vi.useRealTimers());

const bash = (command) => ({ name: "Bash", input: { command } });

async function start(script = [], options = {}) {
  const [scratch, server, exit, alert] = [createScratch(), await startModelServer(script), vi.fn(), vi.fn()];
  const env = { ...scratch.env, ...server.env };
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env,
    model: "anthropic/claude-sonnet-5-6",
    approve: (request, signal) => controller.dialogs.approve(request, signal),
    ...options,
  });
  const controller = new Controller(session, {
    env,
    say: ENGLISH,
    exit,
    alert,
    changed() {},
    withTerminal: (run) => run(),
  });
  onTestFinished(async () => {
    await controller.close();
    await session.close();
    await server[Symbol.asyncDispose]();
    scratch[Symbol.dispose]();
    expect(server.violations).toEqual([]);
  });
  const { conversation, composer } = controller;
  const press = (...names) => {
    for (const name of names) controller.press({ name });
  };
  const type = (keys) => {
    for (const text of keys) controller.press(text === "\r" ? { name: "enter" } : { name: "text", text });
  };
  const until = (check) => vi.waitFor(() => expect(check()).toBeTruthy(), { timeout: 15_000, interval: 10 });
  const idle = () => until(() => !conversation.isBusy);
  const said = () =>
    conversation.transcript.items.filter(({ type }) => /prompt|reply/.test(type)).map(({ text }) => text);
  const draft = () => composer.state.editor.text;
  return { controller, conversation, session, scratch, server, exit, alert, press, type, until, idle, said, draft };
}

function gated(reply) {
  const { promise, resolve } = Promise.withResolvers();
  return [{ ...reply, after: promise }, resolve];
}

test("a message sent during a turn goes with its next request", async () => {
  const [first, release] = gated({ calls: [bash("pwd")] });
  const { type, conversation, server, until, idle, said } = await start([first, { text: "both" }]);
  type("first\r");
  await until(() => server.requests.length);
  type("second\r");
  expect(conversation.queue).toEqual(["second"]);
  release();
  await idle();
  expect([said(), server.requests[1].text]).toEqual([["first", "second", "both"], expect.stringContaining("second")]);
});

test("an instant command runs at once, and the others wait in order with what follows them", async () => {
  const [first, release] = gated({ text: "one" });
  const commands = [{ name: "now", description: "", isInstant: true, run: async () => ({ text: "at once" }) }];
  const { type, conversation, server, until, idle, said } = await start([first, { text: "two" }], { commands });
  type("first\r/clear\r!echo shelled\rafresh\r/now\r");
  await until(() => conversation.transcript.items.at(-1).text === "at once");
  expect(conversation.queue).toEqual(["/clear", "!echo shelled", "afresh"]);
  release();
  await idle();
  expect(said()).toEqual(["!echo shelled", "afresh", "two"]);
  expect(JSON.stringify(server.requests[1].body.messages)).toMatch(/^(?!.*"first").*shelled.*afresh/);
});

test("Up takes queued messages back while the turn goes on", async () => {
  const [first, release] = gated({ text: "one" });
  const { type, press, server, until, idle, said, draft } = await start([first]);
  type("first\r");
  await until(() => server.requests.length);
  type("second\r");
  press("up");
  release();
  await idle();
  expect([said(), draft()]).toEqual([["first", "one"], "second"]);
});

test("stopping a turn returns queued messages to the draft, and the next one is delivered at once", async () => {
  const { type, press, conversation, server, until, idle, draft } = await start([
    { text: "one", fault: "stall" },
    { text: "two" },
  ]);
  type("first\r");
  await until(() => server.requests.length);
  type("second\r");
  press("escape");
  expect([conversation.queue, draft()]).toEqual([[], "second"]);
  type("!\r");
  await idle();
  expect(server.requests[1].text).toContain("second!");
});

test("after a failed turn, nothing that waited starts", async () => {
  const [first, release] = gated({ error: "auth" });
  const { type, server, until, idle, draft } = await start([first]);
  type("first\r");
  await until(() => server.requests.length);
  type("second\r/clear\r");
  release();
  await idle();
  expect([draft(), server.requests.length]).toEqual([expect.stringMatching(/^second\n+\/clear$/), 1]);
});

test("an approval is printed and announced once, however often typing hides it", async () => {
  const { controller, conversation, type, alert, draft } = await start();
  vi.useFakeTimers();
  const request = { call: { type: "tool_call", id: "1", ...bash("make") }, subject: "make", reason: "why" };
  const answer = controller.dialogs.approve(request, new AbortController().signal);
  for (const words of ["try", " 1 more", "n"]) {
    vi.advanceTimersByTime(1_000);
    type(words);
  }
  vi.advanceTimersByTime(1_000);
  expect([await answer, draft()]).toEqual([{ allow: false }, "try 1 more"]);
  expect(conversation.transcript.items.filter(({ type }) => type === "proposal")).toHaveLength(1);
  expect(alert.mock.calls).toEqual([["Approval needed"]]);
});

test("only the end of a long turn calls the user", async () => {
  const [slow, release] = gated({ text: "two" });
  const { type, alert, idle } = await start([{ text: "one" }, slow]);
  vi.useFakeTimers({ toFake: ["performance"] });
  type("quick\r");
  await idle();
  expect(alert).not.toHaveBeenCalled();
  type("slow\r");
  vi.advanceTimersByTime(30_000);
  release();
  await idle();
  expect(alert).toHaveBeenCalledOnce();
});

test("Ctrl+C clears the draft, and exits only when pressed twice in a row", async () => {
  const { controller, type, press, exit, draft } = await start();
  vi.useFakeTimers();
  type("draft");
  press("ctrl+c");
  expect([controller.hint, draft()]).toEqual(["Press Ctrl+C again to exit", ""]);
  vi.advanceTimersByTime(5_000);
  press("ctrl+c", "up", "ctrl+d");
  expect([draft(), exit.mock.calls.length]).toEqual(["draft", 0]);
  press("ctrl+c", "ctrl+c");
  expect(exit).toHaveBeenCalledOnce();
});

test("Ctrl+D deletes forwards, and the press that finds nothing left does not yet exit", async () => {
  const { type, press, exit, draft } = await start();
  type("가b");
  press("ctrl+a", "ctrl+d", "ctrl+d", "ctrl+d");
  expect([draft(), exit.mock.calls.length]).toEqual(["", 0]);
  press("ctrl+d");
  expect(exit).toHaveBeenCalledOnce();
});

test.each([
  ["default", ["acceptEdits", "plan", "default", "acceptEdits"]],
  ["bypassPermissions", ["default", "acceptEdits", "plan", "bypassPermissions"]],
])("from %s, Shift+Tab cycles through %j", async (permissionMode, expected) => {
  const { press, session } = await start([], { permissionMode });
  expect(expected.map(() => press("shift+tab") ?? session.permissionMode)).toEqual(expected);
});

test("two Escs in a row clear a draft, or else rewind; one that stops a turn does not count", async () => {
  const { type, press, server, until, idle, said, draft } = await start([{ text: "one", fault: "stall" }]);
  type("go\r");
  await until(() => server.requests.length);
  press("escape");
  await idle();
  press("escape");
  type("x");
  press("escape");
  expect(draft()).toBe("x");
  press("escape", "escape");
  expect([draft(), said().includes("/rewind")]).toEqual(["", false]);
  press("escape");
  expect(said().at(-1)).toBe("/rewind");
  await idle();
});

test("Alt+P runs /model and keeps the draft", async () => {
  const { type, press, idle, said, draft } = await start();
  type("draft");
  press("alt+p");
  await idle();
  expect([said(), draft()]).toEqual([["/model"], "draft"]);
});

test("keys do not make it add up the session again", async () => {
  const { conversation, session, type, idle } = await start([{ text: "one" }]);
  const totals = vi.spyOn(session, "totals");
  const shown = [..."hello"].map((key) => type(key) ?? conversation.totals);
  expect(totals).toHaveBeenCalledOnce();
  type("\r");
  await idle();
  expect(conversation.totals.usage.output).toBeGreaterThan(shown[0].usage.output);
});
