import { emulate } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unstyled } from "./cells.ts";
import { Rows } from "./rows.tsx";

test("after any changes, the window shows the last panel with the cursor at its caret", async () => {
  const line = fc.constantFrom("", "", "a", "ab", "가나다라마", "0123456789", "\x1b[1mab\x1b[22m 값");
  const panels = (rows) => {
    const caret = fc.record({ x: fc.nat(9), y: fc.nat(rows - 1) });
    return fc.array(fc.record({ lines: fc.array(line, { minLength: rows, maxLength: rows }), caret }), {
      minLength: 1,
    });
  };
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 20 }).chain(panels), async (shown) => {
      const drawn = new Rows();
      const { lines, caret } = shown.at(-1);
      const written = shown.map((panel) => drawn.render(panel, 10)).join("");
      expect(drawn.render({ lines, caret }, 10)).toBe("");
      const window = await emulate(`${"junk".repeat(49)}${written}`.replaceAll("\n", "\r\n"), 10, lines.length);
      expect(window).toEqual({ lines: lines.map(unstyled), cursor: caret });
    }),
    { seed: 4, numRuns: 25 },
  );
});
