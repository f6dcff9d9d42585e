import * as fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { createTheme } from "../theme.ts";
import { EMPTY_EDITOR, edit, insert, moveRow, withText } from "./editor.ts";
import { editorView, PROMPT, shapeOf } from "./editor-view.ts";
import { CHIP, folded, spelledOut } from "./fragment.ts";

const canvasOf = (width) => ({ width, theme: createTheme({ NO_COLOR: "1" }), say: ENGLISH });
const GRAPHEMES = ["a", " ", "설", "한".normalize("NFD"), "か", "ｶ", "漢", "😀", "👩‍👩‍👧", "🇰🇷", "e\u0301"];
const graphemes = fc.array(fc.constantFrom(...GRAPHEMES), { maxLength: 60 });

/** What follows a `>` is typed. */
const keyOf = (name) => (name.startsWith(">") ? { name: "text", text: name.slice(1) } : { name });

/** `|` marks the caret. */
function after(before, ...names) {
  const start = { ...EMPTY_EDITOR, text: before.replace("|", ""), caret: before.indexOf("|") };
  const { text, caret } = names.reduce((editor, name) => edit(editor, keyOf(name)), start);
  return `${text.slice(0, caret)}|${text.slice(caret)}`;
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
    ["😀😀😀\nab|c", ["up"], "😀|😀😀\nabc"],
    ["abc|d\n\nefgh", ["down", "down"], "abcd\n\nefg|h"],
    ["src/a.ts|", ["alt+backspace"], "src/a.|"],
    ["x src/a.ts|", ["ctrl+w"], "x |"],
    ["|cafe\u0301 bar", ["alt+d"], "| bar"],
    ["a b c|", ["ctrl+w", "ctrl+w", "ctrl+y", "ctrl+y"], "a b cb c|"],
    ["|a\nb", ["ctrl+k", "ctrl+k", "end", "ctrl+y"], "ba\n|"],
    ["a b|", ["ctrl+w", "home", "ctrl+k", "ctrl+y", "alt+y"], "b|"],
    ["a b|", ["ctrl+w", "home", "ctrl+k", "ctrl+y", "alt+y", "alt+y"], "a |"],
    ["a b|", ["ctrl+w", "alt+y"], "a |"],
    ["|", [">하", ">나", "> ", ">둘", ">째", "ctrl+_"], "하나 |"],
    ["ab|c", ["backspace", "backspace", "ctrl+_", "ctrl+_"], "ab|c"],
    ["|", [">a\x1b[2J\x1ab", "report"], "ab|"],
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

describe("with chips", () => {
  const names = "left right up down home end alt+b alt+f backspace delete ctrl+w ctrl+k ctrl+u alt+d ctrl+y alt+y";
  const steps = fc.array(fc.oneof(fc.constantFrom(...names.split(" "), ">설", "> ", "ctrl+j"), fc.nat(9)));
  const pasteOf = (number) => `<${String(number).repeat(1_200)}>`;
  const apply = (editor, step) =>
    typeof step === "number" ? insert(editor, folded(pasteOf(step))) : edit(editor, keyOf(step));

  test("each paste stays whole, in its own place", async () => {
    const property = fc.property(
      fc.array(fc.oneof(fc.constantFrom("left", "backspace", "delete"), fc.nat(9))),
      (all) => {
        const folding = all.reduce(apply, EMPTY_EDITOR);
        const digits = all.map((step) => (typeof step === "number" ? `>${step}` : step)).reduce(apply, EMPTY_EDITOR);
        expect(spelledOut(folding)).toBe(digits.text.replace(/\d/g, pasteOf));
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  test("any keys leave a chip for every mark, and undo leads all the way back", async () => {
    const property = fc.property(steps, (all) => {
      let editor = all.reduce(apply, withText(EMPTY_EDITOR, "처음 text"));
      for (; editor.earlier.length > 1; editor = edit(editor, { name: "ctrl+_" })) {
        expect(editor.text.split(CHIP)).toHaveLength(editor.chips.length + 1);
        expect(editor.caret).toBeLessThanOrEqual(editor.text.length);
      }
      expect(editor).toMatchObject({ text: "처음 text", chips: [] });
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("layout", () => {
  test("rows fit, lose nothing, and have the caret after the last grapheme", async () => {
    const property = fc.property(graphemes, fc.integer({ min: 10, max: 50 }), (parts, width) => {
      const { lines, caret } = editorView(withText(EMPTY_EDITOR, parts.join("")), "", 99, canvasOf(width));
      expect(lines.map((line) => line.slice(2)).join("")).toBe(parts.join(""));
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
      expect(caret).toEqual({ x: stringWidth(lines.at(-1)), y: lines.length - 1 });
      expect(caret.x).toBeLessThan(width);
    });
    await fc.assert(property, { seed: 1 });
  });

  test.each([
    ["배포 ok", ["❯ 배포 ok"], { x: 9, y: 0 }],
    ["hello wonderful", ["❯ hello ", "  wonderful"], { x: 11, y: 1 }],
    ["a 東京駅前です", ["❯ a 東京駅前", "  です"], { x: 6, y: 1 }],
    ["a가나다라마", ["❯ a가나다라", "  마"], { x: 4, y: 1 }],
    ["가나다라마", ["❯ 가나다라마", "  "], { x: 2, y: 1 }],
  ])("%j wraps between words, and never inside a wide character", (text, lines, caret) => {
    expect(editorView(withText(EMPTY_EDITOR, text), "", 9, canvasOf(12))).toEqual({ lines, caret });
  });

  test("Up moves the caret up exactly one of the rows that are shown", async () => {
    const property = fc.property(graphemes, fc.integer({ min: 10, max: 30 }), (parts, width) => {
      const canvas = canvasOf(width);
      const editor = withText(EMPTY_EDITOR, parts.join(""));
      const from = editorView(editor, "", 99, canvas).caret;
      const to = editorView(moveRow(editor, -1, shapeOf(canvas, PROMPT)), "", 99, canvas).caret;
      expect(to.y).toBe(Math.max(0, from.y - 1));
      expect(to.x).toBeLessThanOrEqual(from.x);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("a line of a million characters shows the part at the caret", () => {
    const editor = { ...withText(EMPTY_EDITOR, `${"😀".repeat(250_000)}끝${"가".repeat(500_000)}`), caret: 500_000 };
    const { lines, caret } = editorView(editor, "", 3, canvasOf(40));
    expect(lines).toHaveLength(3);
    expect(stringWidth(lines[caret.y].split("끝")[0])).toBe(caret.x);
  });

  test("a tall draft shows the rows around the caret", () => {
    const editor = { ...EMPTY_EDITOR, text: "0\n1\n2\n3\n4\n5\n6", caret: 6 };
    expect(editorView(editor, "", 3, canvasOf(20))).toEqual({
      lines: ["❯ 2", "  3", "  4"],
      caret: { x: 2, y: 1 },
    });
  });
});
