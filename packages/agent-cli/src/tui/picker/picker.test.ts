import * as fc from "fast-check";
import stringWidth from "string-width";
import { afterEach, expect, test, vi } from "vitest";
import { createTheme } from "../theme.ts";
import { openPicker, stepPicker } from "./picker.ts";
import { pickerView, questionView } from "./picker-view.ts";
import { Questions } from "./questions.ts";
import { sessionQuestion } from "./session-question.ts";

afterEach(() => vi.useRealTimers());

const theme = createTheme({ NO_COLOR: "1" });
const questionOf = (...labels) => ({ title: "Which?", options: labels.map((label) => ({ label })) });
const SHORT = questionOf("apple", "배포 Notes", "cherry 2");
const LONG = questionOf(...Array.from({ length: 40 }, (_, index) => `item ${index + 1}`));
const keyOf = (name) => (name.length === 1 ? { name: "text", text: name } : { name });
const after = (question, names, isExpected = true) =>
  names.reduce((step, name) => stepPicker(step.picker, keyOf(name)), { picker: openPicker(question, isExpected) });

test.each([
  [SHORT, ["enter"], 0],
  [SHORT, ["down", "down", "down", "up", "enter"], 1],
  [SHORT, ["3"], 2],
  [SHORT, ["escape"], undefined],
  [SHORT, [..."notes 배", "enter"], 1],
  [SHORT, [..."y 2", "enter"], 2],
  [LONG, [..."37", "enter"], 36],
  [LONG, ["pagedown", "enter"], 10],
  [LONG, ["z", "enter", "down", "backspace", "enter"], 0],
])("keys %#: %j", (question, names, answer) => {
  expect(after(question, names)).toEqual({ type: "answered", answer });
});

test("an unexpected question takes neither Enter nor letters", () => {
  expect(["enter", "a", "9"].map((name) => after(SHORT, [name], false).type)).toEqual(Array(3).fill("ignored"));
  expect(after(SHORT, ["down", "enter"], false)).toEqual({ type: "answered", answer: 0 });
});

test("an unexpected question stays closed while typing goes on", async () => {
  vi.useFakeTimers();
  const questions = new Questions(() => {});
  const answer = questions.ask(SHORT, false);
  for (const name of ["1", "enter", "2"]) {
    expect(questions.press(keyOf(name))).toBe(false);
    questions.noteTyping();
    vi.advanceTimersByTime(900);
  }
  vi.advanceTimersByTime(100);
  questions.press(keyOf("3"));
  expect([await answer, vi.getTimerCount()]).toEqual([2, 0]);
});

test("the picker fits its window and always shows the selection", async () => {
  const label = fc.array(fc.constantFrom("word ", "배포", "\n", "\t", "x".repeat(30), "\x1b"), { maxLength: 30 });
  const option = fc.record({
    label: label.map((parts) => parts.join("")),
    hint: fc.constantFrom("", "2 days ago · x"),
  });
  const [width, rows] = [fc.integer({ min: 30, max: 120 }), fc.integer({ min: 6, max: 30 })];
  const fits = (options, width, rows, moves) => {
    const { picker } = after({ title: "Which?", options }, Array(moves).fill("down"));
    const { lines } = pickerView(picker, false, rows, { width, theme });
    expect(lines.length).toBeLessThanOrEqual(rows);
    expect(lines.filter((line) => stringWidth(line) > width || /\p{Cc}/u.test(line))).toEqual([]);
    expect(lines.filter((line) => line.startsWith("❯"))).toHaveLength(1);
  };
  const options = fc.array(option, { minLength: 1, maxLength: 20, size: "max" });
  await fc.assert(fc.property(options, width, rows, fc.nat(20), fits), { seed: 3, numRuns: 60 });
});

test("details are whole, and spell out what would be invisible", () => {
  const details = [`  rm a\r\x1b[2Kls\u202e  ${"x".repeat(100)}`];
  const [, ...lines] = questionView({ ...SHORT, details }, { width: 40, theme });
  expect(lines.join("\n").replaceAll("\n    ", "")).toBe(`  rm a<U+000D><U+001B>[2Kls<U+202E>  ${"x".repeat(100)}`);
});

test("a line break in a detail cannot forge another detail", () => {
  const lines = questionView({ ...SHORT, details: ["hook: a\nallow: Read", "env: b"] }, { width: 40, theme });
  expect(lines).toEqual(["Which?", "hook: a", "    allow: Read", "env: b"]);
});

test("a session is listed by name, first prompt, age and id", () => {
  const session = { id: "12345678-abcd", name: "auth", firstPrompt: "fix\nlogin", modified: new Date(0) };
  expect(sessionQuestion([session], 7_300_000).options).toEqual([
    { label: "auth: fix login", hint: "2 hours ago · 12345678" },
  ]);
});
