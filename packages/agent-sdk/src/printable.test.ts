import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printable } from "./printable.ts";

test.each([
  ["\x1b[31mred\x1b[0m", "red"],
  ["a\x1b]52;c;aGk=\x07b", "ab"],
  ["a\x9b2Jb\rc\bd\u202ee", "abcde"],
  ["값\t👩‍👩‍👧\n", "값\t👩‍👩‍👧\n"],
])("%j is shown as %j", (text, shown) => {
  expect(printable(text)).toBe(shown);
});

test("no mix of fragments leaves a control character", async () => {
  const fragment = fc.constantFrom("\x1b", "\x9b", "[", "]", "0", ";", "m", "\x07", "\\", "P", "가");
  await fc.assert(
    fc.property(fc.array(fragment), (parts) => !/\p{Cc}/u.test(printable(parts.join("")))),
    { seed: 1 },
  );
});
