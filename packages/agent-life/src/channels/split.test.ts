import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatForDiscord } from "./discord/format.ts";
import { splitText } from "./split.ts";
import { formatForTelegram } from "./telegram/format.ts";

const split = (text, format = "markdown") => splitText(text, format, 300, () => true);
const BITS = [
  "word ",
  "가나다",
  "👨‍👩‍👧",
  "é",
  "\n",
  "\n\n",
  ". ",
  "```",
  "\n```ts\n",
  "**",
  "_",
  "`",
  "> ",
  "- ",
  "<b>",
  "\\",
];
const anyText = fc.array(fc.constantFrom(...BITS), { maxLength: 500, size: "max" }).map((bits) => bits.join(""));
const RUNS = { seed: 7, numRuns: 60 };

test("a cut falls at a paragraph, else a line, else a sentence, else a word", () => {
  const [a, b] = ["a".repeat(170), `${"b".repeat(50)} ${"c".repeat(200)}`];
  expect(split(`${a}\n\nx\ny. ${b}`)[0]).toBe(a);
  expect(split(`${a}\ny. ${b}`)[0]).toBe(a);
  expect(split(`${a}. ${b}`)[0]).toBe(`${a}.`);
  expect(split(`${a}${b}`)[1]).toBe("c".repeat(200));
  expect(split(" \r\n ")).toEqual([]);
});

test.each(["👨‍👩‍👧", "🇰🇷", "각".normalize("NFD")])("%s is never cut in two", (character) => {
  const pieces = split(`x${character.repeat(400)}`);
  expect(pieces.map((piece) => piece.replaceAll(character, "")).join("")).toBe("x");
});

test.each([
  ["", ""],
  ["1. Run:\n   - this:\n", "     "],
])("a code block is closed and reopened, and keeps its lines: %j", (before, indent) => {
  const lines = Array.from({ length: 60 }, (_, index) => `  let *a${index}* = 1;`);
  const block = ["```ts", ...lines, "```"].map((line) => indent + line).join("\n");
  const formatted = split(`${before}${block}\n\n**end**`).map((piece) => formatForTelegram(piece, "markdown"));
  const code = formatted.flatMap(({ text, entities }) =>
    entities
      .filter(({ language }) => language === "ts")
      .map(({ offset, length }) => text.slice(offset, offset + length)),
  );
  expect(code.join("\n").split("\n")).toEqual(lines);
  expect(formatted.at(-1).entities.at(-1).type).toBe("bold");
});

test("plain pieces fit and lose nothing but space", async () => {
  const property = fc.property(anyText, (text) => {
    const pieces = split(text, "plain");
    expect(pieces.every((piece) => piece.length <= 300 && piece.trim() && piece.isWellFormed())).toBe(true);
    expect(pieces.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  await fc.assert(property, RUNS);
});

test("Markdown pieces fit once formatted, and keep every word", async () => {
  const property = fc.property(anyText, (text) => {
    const fits = (piece) => formatForDiscord(piece, "markdown").length <= 600;
    const pieces = splitText(text, "markdown", 600, fits);
    expect(pieces.every((piece) => fits(piece) && formatForTelegram(piece, "markdown").text.trim())).toBe(true);
    expect(pieces.join("").match(/[가나다]/g)).toEqual(text.match(/[가나다]/g));
  });
  await fc.assert(property, RUNS);
});
