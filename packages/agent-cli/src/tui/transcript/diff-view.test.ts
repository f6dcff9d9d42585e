import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { createMarkdown } from "../markdown/marked-markdown.ts";
import { createTheme } from "../theme.ts";
import { changedWords } from "./changed-words.ts";
import { diffView, WHOLE } from "./diff-view.ts";

// marked-terminal colours only for a terminal.
beforeAll(() => vi.stubEnv("FORCE_COLOR", "1"));
afterAll(() => vi.unstubAllEnvs());

const theme = createTheme({ COLORTERM: "truecolor" }, "dark");
const markdown = createMarkdown(theme);
const draw = (lines, limits = WHOLE, width = 40) =>
  diffView({ path: "a.ts", hunks: [{ oldStart: 1, newStart: 1, lines }] }, limits, markdown, {
    width,
    theme,
    say: ENGLISH,
  });

test("a changed line is tinted to the edge, in syntax colours, with the changed word marked", () => {
  const [removed, added] = draw(["-return 설정 + 1;", "+return 설정 + 20;"]);
  expect(removed).toContain(theme.keyword("return"));
  expect(removed).toContain(`${theme.removedWord("1").replace("\x1b[49m", "")}\x1b[49m`);
  expect(added).toContain(theme.addedWord("20"));
  expect([stringWidth(removed), stringWidth(added)]).toEqual([40, 40]);
});

test("a line that was rewritten has no words marked", () => {
  expect(changedWords("let total = price * count;", "throw new Error(message)")).toEqual([[], []]);
  expect(changedWords("keep this a b and that", "keep this c d and that")).toEqual([[[10, 13]], [[10, 13]]]);
});

test("a huge diff is cut to its limits, and says so", () => {
  const lines = draw(Array(10_000).fill(`+${"x".repeat(5_000)}`), { rows: 2, length: 50 }).map(
    stripVTControlCharacters,
  );
  expect(lines).toHaveLength(5);
  expect([lines[1].trim().at(-1), lines[4]]).toEqual(["…", "… 9998 more lines · ctrl+o expands"]);
});

test("colours and marks never change the text that is to be approved", async () => {
  const pieces = ["a", "let", " ", "/*", "*/", '"', "`", "설정", "👩‍👩‍👧", "&amp;", "<b>", "1", ":smile:", "\\"];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  const line = fc.tuple(fc.constantFrom("+", "-", " "), text);
  const property = fc.property(fc.array(line, { maxLength: 8 }), (rows) => {
    const lines = draw(
      rows.map((row) => row.join("")),
      WHOLE,
      200,
    );
    const shown = lines.map((row) => stripVTControlCharacters(row).slice(2).trimEnd());
    expect(shown).toEqual(rows.map((row) => row.join(" ").trimEnd()));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
