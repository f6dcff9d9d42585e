import { sessionQuestion } from "@haru/agent-sdk";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test, vi } from "vitest";
import { dialogView } from "../dialog/dialog-view.ts";
import { ENGLISH } from "../language/say.ts";
import { createTheme } from "../theme.ts";
import { openPicker, stepPicker } from "./picker.ts";
import { questionView } from "./picker-view.ts";

const theme = createTheme({ NO_COLOR: "1" });
const canvasOf = (width, say = ENGLISH) => ({ width, theme, say });
const questionOf = (...labels) => ({ title: "Which?", options: labels.map((label) => ({ label })) });
const SHORT = questionOf("apple", "배포 Notes", "cherry 2");
const LONG = questionOf(...Array.from({ length: 40 }, (_, index) => `item ${index + 1}`));
const keyOf = (name) => (name.length === 1 ? { name: "text", text: name } : { name });
const after = (question, names, isExpected = true, say = ENGLISH) =>
  names.reduce((step, name) => stepPicker(step.state, keyOf(name)), { state: openPicker(question, isExpected, say) });

test.each([
  [SHORT, ["enter"], 0],
  [SHORT, ["down", "down", "down", "up", "enter"], 1],
  [SHORT, ["3"], 2],
  [SHORT, ["escape"], undefined],
  [SHORT, [..."notes 배", "enter"], 1],
  [SHORT, [..."y 2", "enter"], 2],
  [SHORT, ["３"], 2],
  [SHORT, [..."ㅊㅗㄷ", "enter"], 2],
  [SHORT, [..."qovh", "enter"], 1],
  [SHORT, [..."뱊", "enter"], 1],
  [{ ...LONG, current: 30 }, ["enter"], 30],
  [{ ...LONG, current: 30 }, ["i", "backspace", "up", "enter"], 29],
  [{ ...SHORT, current: -1 }, ["enter"], 0],
  [{ title: "", options: [{ label: "a", hint: "like git" }, { label: "git" }] }, [..."git", "enter"], 1],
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

test("a filter matches an option as it is shown", () => {
  const say = (english) => (english === "cherry 2" ? "버찌" : english);
  expect(after(SHORT, [..."버찌", "enter"], true, say).answer).toBe(2);
});

test("of 3,000 options only those in view are drawn, and only the selected hint is whole", () => {
  const options = Array.from({ length: 3000 }, (_, n) => ({
    label: `plugin-${n}`,
    hint: `${"word ".repeat(30)}end-${n}`,
  }));
  const say = vi.fn(ENGLISH);
  const picker = openPicker({ title: "Which?", options, current: 2000 }, true, ENGLISH);
  const text = dialogView(picker, { rows: 20, isCutOff: false }, canvasOf(80, say)).lines.join("\n");
  expect(text.match(/end-\d+/g)).toEqual(["end-2000"]);
  expect(text).toMatch(/plugin-1999 +word.*…\n❯ ✓ plugin-2000.*2001 of 3000/s);
  expect(say.mock.calls.length).toBeLessThan(200);
});

test("a narrow window drops hints before it cuts the labels that tell options apart", () => {
  const labels = ["5-6", "5-5", "4-5"].map((version) => `anthropic/claude-sonnet-${version}`);
  const options = Array.from({ length: 15 }, (_, n) => ({ label: labels[n % 3], hint: "$2.00 in, $10.00 out" }));
  const picker = openPicker({ title: "Which?", options }, true, ENGLISH);
  const text = dialogView(picker, { rows: 20, isCutOff: false }, canvasOf(40)).lines.join("\n");
  expect(labels.filter((label) => text.includes(label))).toEqual(labels);
});

test("the picker fits its window and always shows the selection", async () => {
  const label = fc.array(fc.constantFrom("word ", "배포", "\n", "\t", "x".repeat(30), "\x1b"), { maxLength: 30 });
  const option = fc.record({
    label: label.map((parts) => parts.join("")),
    hint: fc.constantFrom("", "2 days ago · x", "긴 설명 ".repeat(60)),
  });
  const [width, rows] = [fc.integer({ min: 30, max: 120 }), fc.integer({ min: 6, max: 30 })];
  const fits = (options, width, rows, moves) => {
    const { state } = after({ title: "Which?", options }, Array(moves).fill("down"));
    const { lines } = dialogView(state, { rows, isCutOff: false }, canvasOf(width));
    expect(lines.length).toBeLessThanOrEqual(rows);
    expect(lines.filter((line) => stringWidth(line) > width || /\p{Cc}/u.test(line))).toEqual([]);
    expect(lines.filter((line) => line.startsWith("❯"))).toHaveLength(1);
  };
  const options = fc.array(option, { minLength: 1, maxLength: 20, size: "max" });
  await fc.assert(fc.property(options, width, rows, fc.nat(20), fits), { seed: 3, numRuns: 60 });
});

test("details are whole, and spell out what would be invisible", () => {
  const details = [`  rm a\r\x1b[2Kls\u202e  ${"x".repeat(100)}`];
  const [, ...lines] = questionView({ ...SHORT, details }, canvasOf(40));
  expect(lines.join("\n").replaceAll("\n    ", "")).toBe(`  rm a<U+000D><U+001B>[2Kls<U+202E>  ${"x".repeat(100)}`);
});

test("a line break in a detail cannot forge another detail", () => {
  const lines = questionView({ ...SHORT, details: ["hook: a\nallow: Read", "env: b"] }, canvasOf(40));
  expect(lines).toEqual(["Which?", "hook: a", "    allow: Read", "env: b"]);
});

test("a session is listed by name, first prompt, age and id", () => {
  const session = { id: "12345678-abcd", name: "auth", firstPrompt: "fix\nlogin", modified: new Date(0) };
  expect(sessionQuestion([session], 7_300_000).options).toEqual([
    { label: "auth: fix login", isQuoted: true, hint: "2 hours ago · 12345678" },
  ]);
});
