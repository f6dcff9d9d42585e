import * as fc from "fast-check";
import { expect, test } from "vitest";
import { itemsOf, MAX_ITEM_LENGTH } from "./items.ts";

const shapeOf = (markdown) => itemsOf(markdown).map(({ line, endLine, text }) => `${line}-${endLine} ${text}`);

test.each([
  ["paragraphs", "one\ntwo\n\n\nthree", ["1-2 one\ntwo", "5-5 three"]],
  ["a BOM, CRLF and CR", "\ufeff- a\r\n- b\r- c", ["1-1 a", "2-2 b", "3-3 c"]],
  ["lists", "Buy:\n* a\n  more\n  1. b\n- [ ] c\n-\n", ["1-1 Buy:", "2-3 a\nmore", "4-4 b", "5-5 [ ] c"]],
  ["front matter", "---\ndate: 2026-01-01\n---\ntext", ["4-4 text"]],
  ["rules that are no front matter", "---\nplain words\n\n---\nmore", ["2-2 plain words", "5-5 more"]],
  ["front matter that never ends", "---\nkey: value", ["2-2 key: value"]],
  ["code", "```sh\n# a\n\n- b\n```\nafter", ["2-4 # a\n\n- b", "6-6 after"]],
  ["a fence inside a longer one", "````\n```\nx\n````\ny", ["2-3 ```\nx", "5-5 y"]],
  ["tables", "| a | b |\n|---|:-:|\n| 1 | 2 |\n| 3 | 4 |", ["3-3 | 1 | 2 |", "4-4 | 3 | 4 |"]],
  ["comments", "- a <!-- x -->\n<!--\n- b\n-->\n- c", ["1-1 a", "5-5 c"]],
  ["a comment that never ends", "<!-- a\n\nb", ["1-1 <!-- a", "3-3 b"]],
  ["a comment in code", "use `<!-- x -->`", ["1-1 use `<!-- x -->`"]],
  ["quotes", "> a\n> b\n>\n> - c", ["1-2 a\nb", "4-4 c"]],
  ["headings with nothing under them", "# A\n## B\n## C\nx\n## D", ["2-2 B", "4-4 x", "5-5 D"]],
  ["a tag, which is no heading", "#idea later", ["1-1 #idea later"]],
])("splits %s", (_, markdown, expected) => {
  expect(shapeOf(markdown)).toEqual(expected);
});

test("an item's context is what it stands under", () => {
  const markdown =
    "---\ntitle: Trip\nid: 7\n---\nSeoul\n===\n## Food\n- Lunch\n  - Noodles\n## Cost\nx | y\n-|-\n1 | 2";
  expect(itemsOf(markdown).map(({ context }) => context.split("\n"))).toEqual([
    ["Trip", "Seoul", "Food"],
    ["Trip", "Seoul", "Food", "Lunch"],
    ["Trip", "Seoul", "Cost", "x | y"],
  ]);
});

test("a huge paragraph or line is cut, and nothing is lost", () => {
  for (const text of ["word ".repeat(100_000), "word\n".repeat(100_000), "😀".repeat(100_001)]) {
    const texts = itemsOf(text).map((item) => item.text);
    expect(texts.every((piece) => piece.length <= MAX_ITEM_LENGTH && piece.isWellFormed())).toBe(true);
    expect(texts.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  }
});

test("an item's text is on the lines that it names", async () => {
  const line = fc.constantFrom(
    "",
    "a",
    "- b",
    "  - c",
    "# d",
    "```",
    "---",
    "===",
    "| e |",
    "|-|",
    "<!--",
    "-->",
    "> f",
  );
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 14 }), (lines) => {
      for (const item of itemsOf(lines.join("\n"))) {
        for (const [index, text] of item.text.split("\n").entries()) {
          expect(lines[item.line - 1 + index]).toContain(text);
        }
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
