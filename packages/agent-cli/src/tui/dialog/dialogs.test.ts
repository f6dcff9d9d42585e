import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { createTheme } from "../theme.ts";
import { dialogView } from "./dialog-view.ts";
import { Dialogs } from "./dialogs.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const NAMES = { "\r": "enter", "\t": "tab", "\x1b": "escape", "↓": "down", "↑": "up", "←": "left" };
const NEVER = new AbortController().signal;
const REQUEST = { call: { name: "Edit" }, subject: "a", reason: "it edits", isPlainEdit: true, always: ["Edit(a)"] };
const QUESTION = { title: "Which?", options: [{ label: "red" }, { label: "green" }, { label: "blue" }] };
const PUT = {
  approval: (dialogs, signal = NEVER) => dialogs.approve(REQUEST, signal),
  choice: (dialogs, signal = NEVER) => dialogs.choose(QUESTION, signal, false),
  "open question": (dialogs, signal = NEVER) => dialogs.ask(QUESTION, signal, false),
  "multiple choice": (dialogs, signal = NEVER) => dialogs.ask({ ...QUESTION, multiple: true }, signal, false),
  field: (dialogs, signal = NEVER) => dialogs.ask({ title: "Name?", options: [] }, signal, false),
};

function start() {
  const screen = { draft: "", acceptEdits: vi.fn() };
  const typeInDraft = (key) => {
    screen.draft += key.text ?? (key.name === "enter" ? "⏎" : "");
    dialogs.noteTyping();
  };
  const dialogs = new Dialogs({ ...screen, typeInDraft, hasDraft: () => screen.draft !== "", changed() {} });
  const press = (key) => dialogs.press(key) || typeInDraft(key);
  const type = (text, gapMs = 0) => {
    for (const character of text) {
      press(NAMES[character] ? { name: NAMES[character] } : { name: "text", text: character });
      vi.advanceTimersByTime(gapMs);
    }
  };
  const view = () =>
    dialogView(
      dialogs.state.open,
      { rows: 12, isCutOff: false },
      { width: 60, theme: createTheme({ NO_COLOR: "1" }), say: ENGLISH },
    );
  return Object.assign(screen, { dialogs, press, type, view });
}

describe.each(Object.keys(PUT))("an unexpected %s", (kind) => {
  test("that comes in the middle of typing takes no key, and leaves the draft intact", () => {
    const screen = start();
    screen.type("tr");
    PUT[kind](screen.dialogs);
    screen.type("y 1 more\r", 600);
    expect([screen.draft, screen.dialogs.state.open]).toEqual(["try 1 more⏎", undefined]);
    vi.advanceTimersByTime(400);
    expect(screen.dialogs.state.open).toBeDefined();
  });

  test.each([
    "you missed one",
    "no, wait",
    "1 more thing",
    "4 files",
    "actually",
    "+1 but",
    "ㅜㅜ",
    "can you",
    "5 files",
  ])("that is open gives %j to the draft", (sentence) => {
    const screen = start();
    PUT[kind](screen.dialogs);
    vi.advanceTimersByTime(250);
    screen.type(sentence, 300);
    expect([screen.draft, screen.dialogs.state.waiting !== undefined]).toEqual([sentence, true]);
  });

  test.each(["\r", "1\r"])("that opened over a draft leaves %j to it", (keys) => {
    const screen = start();
    screen.type("step ");
    PUT[kind](screen.dialogs);
    vi.advanceTimersByTime(1_000);
    screen.type(keys);
    expect([screen.draft, screen.dialogs.state.waiting !== undefined]).toEqual([
      `step ${keys.replace("\r", "⏎")}`,
      true,
    ]);
  });

  test("that is withdrawn leaves no dialog or timer", async () => {
    const [{ dialogs }, abort] = [start(), new AbortController()];
    const answer = PUT[kind](dialogs, abort.signal);
    abort.abort();
    expect(await answer).toEqual(kind === "approval" ? { allow: false } : undefined);
    expect([dialogs.state, vi.getTimerCount()]).toEqual([{}, 0]);
  });
});

test.each([
  ["y", { allow: true }],
  ["Y", { allow: true }],
  ["ㅛ", { allow: true }],
  ["ㅛ\r", { allow: true }],
  ["１", { allow: true }],
  ["\r", { allow: true }],
  ["ㅁ", { allow: true }],
  ["+", { allow: true, always: true }],
  ["n", { allow: false }],
  ["3", { allow: false }],
  ["ㅜ", { allow: false }],
  ["y\x1b", { allow: false }],
  ["\tyes, but 나중에\r", { allow: false, comment: "yes, but 나중에" }],
  ["\tno\x1b↑↑↑↑\r", { allow: true }],
])("%j answers an approval with %j", async (keys, expected) => {
  const screen = start();
  const answer = PUT.approval(screen.dialogs);
  vi.advanceTimersByTime(250);
  screen.type(keys);
  vi.advanceTimersByTime(450);
  expect([await answer, screen.draft]).toEqual([expected, ""]);
  expect(screen.acceptEdits).toHaveBeenCalledTimes(keys === "ㅁ" ? 1 : 0);
});

test("what a request does not offer has no key", () => {
  const screen = start();
  screen.dialogs.approve({ ...REQUEST, isPlainEdit: false, always: undefined }, NEVER);
  for (const key of "a+") {
    vi.advanceTimersByTime(1_000);
    screen.type(key);
  }
  expect(screen.draft).toBe("a+");
});

test("requests that come together are put in turn, and one Enter too many answers nothing", async () => {
  const [screen, abort] = [start(), new AbortController()];
  const { dialogs } = screen;
  const from = (type, signal = NEVER) => dialogs.approve({ ...REQUEST, agent: { id: "1", type } }, signal);
  const answers = [from("Explore"), from("Gone", abort.signal), from("Review"), dialogs.choose(QUESTION, NEVER, true)];
  vi.advanceTimersByTime(250);
  abort.abort();
  expect(screen.view().lines[0]).toBe("Allow Edit for the Explore subagent? It edits.");
  screen.type("\r");
  expect(dialogs.press({ name: "enter" })).toBe(false);
  vi.advanceTimersByTime(250);
  expect(screen.view().lines[0]).toContain("Review");
  screen.type("\x1b");
  vi.advanceTimersByTime(250);
  screen.type("↓↓\r");
  expect(await Promise.all(answers)).toEqual([{ allow: true }, { allow: false }, { allow: false }, 1]);
});

test.each([
  [{}, "2", ["green"]],
  [{}, "↓↓\r", ["blue"]],
  [{ current: 1 }, "\r", ["green"]],
  [{}, "teal 2\r", ["teal 2"]],
  [{}, "teal↑\r", ["blue"]],
  [{}, "\t\r\x1b", undefined],
  [{ multiple: true }, "↓\r", ["green"]],
  [{ multiple: true }, "3↑↑ 22\r", ["red", "blue"]],
  [{ multiple: true }, " \t청록\r", ["red", "청록"]],
  [{ options: [], initial: "a.md" }, "←←←1\r", ["a1.md"]],
  [{ options: [] }, "\r", []],
])("an open question with %j takes %j as %j", async (extra, keys, expected) => {
  const { dialogs, type } = start();
  const answer = dialogs.ask({ ...QUESTION, ...extra }, NEVER, true);
  type(keys);
  expect(await answer).toEqual(expected);
});

test("the cursor is at a field's caret, counted in cells", () => {
  const { dialogs, type, view } = start();
  dialogs.ask(QUESTION, NEVER, true);
  expect(view().caret).toBeUndefined();
  type("배포 ok←");
  expect([view().lines[4], view().caret]).toEqual(["❯    배포 ok", { x: 11, y: 4 }]);
});

test.each([true, false])("a pasted secret is hidden, and stays out of the draft (expected: %s)", async (isExpected) => {
  const screen = start();
  const answer = screen.dialogs.ask({ title: "Key?", options: [], isSecret: true }, NEVER, isExpected);
  vi.advanceTimersByTime(250);
  screen.press({ name: "paste", text: " sk-123\n" });
  expect(screen.view()).toMatchObject({
    lines: ["Key?", "❯ ••••••", expect.stringContaining("6 characters")],
    caret: { x: 8, y: 1 },
  });
  screen.type("\r");
  expect([await answer, screen.draft]).toEqual([["sk-123"], ""]);
});

test("what is not typing passes a dialog by", async () => {
  const { dialogs, type } = start();
  const answer = dialogs.ask({ title: "Name?", options: [] }, NEVER, true);
  const keys = [{ name: "report", text: "\x1b[?1c" }, { name: "focus" }, { name: "ctrl+c" }, { name: "pageup" }];
  expect(keys.filter((key) => dialogs.press(key))).toEqual([]);
  type("a\r");
  expect(await answer).toEqual(["a"]);
});
