import * as fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { createTheme } from "../theme.ts";
import { EMPTY_DRAFT, typeInto } from "./draft.ts";
import { EMPTY_EDITOR, edit, withText } from "./editor.ts";
import { editorView } from "./editor-view.ts";
import { keysOf, pasteKey } from "./keys.ts";

const theme = createTheme({ NO_COLOR: "1" });
const GRAPHEMES = ["a", " ", "설", "한".normalize("NFD"), "か", "ｶ", "漢", "😀", "👩‍👩‍👧", "🇰🇷", "e\u0301"];
const graphemes = fc.array(fc.constantFrom(...GRAPHEMES), { maxLength: 60 });

/** `|` marks the caret. */
function after(before, ...names) {
  const start = { ...EMPTY_EDITOR, text: before.replace("|", ""), caret: before.indexOf("|") };
  const { text, caret } = names.reduce((editor, name) => edit(editor, { name }), start);
  return `${text.slice(0, caret)}|${text.slice(caret)}`;
}

function typeReads(...reads) {
  let draft = EMPTY_DRAFT;
  const sent = [];
  for (const key of reads.flatMap((read) => (typeof read === "string" ? keysOf(read, {}) : read))) {
    const step = typeInto(draft, key);
    draft = step.draft;
    if (step.submitted) sent.push(step.submitted);
  }
  return { text: draft.editor.text, sent };
}

describe("editing", () => {
  test.each([
    ["one tw|o", ["ctrl+a"], "|one two"],
    ["a\n|b c\nd", ["ctrl+e"], "a\nb c|\nd"],
    ["one two |", ["ctrl+w"], "one |"],
    ["one 둘|", ["alt+b", "alt+b", "alt+f"], "one| 둘"],
    ["a\nb|c", ["ctrl+u"], "a\n|c"],
    ["a|\nb", ["ctrl+k"], "a|b"],
    ["one| two", ["ctrl+k", "home", "ctrl+y"], " two|one"],
    ["😀😀😀\nab|c", ["up"], "😀😀|😀\nabc"],
    ["abc|\n\nd", ["down"], "abc\n|\nd"],
    ["\n|a", ["up"], "|\na"],
    ["|", ["backspace", "delete", "left", "right", "ctrl+w", "ctrl+u", "ctrl+k"], "|"],
  ])("%j after %j", (before, names, expected) => {
    expect(after(before, ...names)).toBe(expected);
  });

  test("any keys act on whole graphemes", async () => {
    const names = fc.constantFrom("left", "right", "backspace", "delete");
    const property = fc.property(fc.array(fc.oneof(names, fc.constantFrom(...GRAPHEMES))), (presses) => {
      const [left, right] = [[], []];
      let editor = EMPTY_EDITOR;
      for (const press of presses) {
        editor = edit(editor, GRAPHEMES.includes(press) ? { name: "text", text: press } : { name: press });
        if (press === "left") right.unshift(...left.splice(-1));
        else if (press === "right") left.push(...right.splice(0, 1));
        else if (press === "backspace") left.pop();
        else if (press === "delete") right.shift();
        else left.push(press);
      }
      expect(editor).toMatchObject({ text: [...left, ...right].join(""), caret: left.join("").length });
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("reads that hold several keys", () => {
  test("apply in order", () => {
    expect(typeReads("東京", "駅前", [{ name: "backspace" }], "역\x01>").text).toBe(">東京駅역");
  });

  test("a last syllable and Enter send the whole message once", () => {
    expect(typeReads("고쳐", "줘\r")).toEqual({ text: "", sent: ["고쳐줘"] });
  });

  test("a paste sends nothing, marked or not", () => {
    const expected = { text: "see a\n\tb\n", sent: [] };
    expect(typeReads("see ", [pasteKey("a\r\n\tb\x1b[2J\r")])).toEqual(expected);
    expect(typeReads("see ", "a\r\n\tb\r")).toEqual(expected);
  });
});

describe("the draft", () => {
  test("a backslash before Enter continues on a new line, and blank text is not sent", () => {
    expect(typeReads("a\\\r", "b\r", " \r")).toEqual({ text: " ", sent: ["a\nb"] });
  });

  test("history leads back to the unsent text", () => {
    const [up, down] = [[{ name: "up" }], [{ name: "down" }]];
    const typed = ["one\r", "two\r", "unsent"];
    expect(typeReads(...typed, up, up, up).text).toBe("one");
    expect(typeReads(...typed, up, up, down).text).toBe("two");
    expect(typeReads(...typed, up, down, down).text).toBe("unsent");
  });
});

describe("layout", () => {
  test("rows fit, lose nothing, and have the caret after the last grapheme", async () => {
    const property = fc.property(graphemes, fc.integer({ min: 10, max: 50 }), (parts, width) => {
      const { lines, caret } = editorView(withText(EMPTY_EDITOR, parts.join("")), "", 99, { width, theme });
      expect(lines.map((line) => line.slice(2)).join("")).toBe(parts.join(""));
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
      expect(caret).toEqual({ x: stringWidth(lines.at(-1)), y: lines.length - 1 });
      expect(caret.x).toBeLessThan(width);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("a tall draft shows the rows around the caret", () => {
    const editor = { ...EMPTY_EDITOR, text: "0\n1\n2\n3\n4\n5\n6", caret: 6 };
    expect(editorView(editor, "", 3, { width: 20, theme })).toEqual({
      lines: ["❯ 2", "  3", "  4"],
      caret: { x: 2, y: 1 },
    });
  });
});
