import * as fc from "fast-check";
import { expect, test } from "vitest";
import { matchBounded } from "./bounded-match.ts";

const atom = fc.constantFrom("a", "B", "가", ".", "\\w", "[^a]", "\\s", "😀", "(?:a|ab)", "(?:b?a)", "(?:a*)");
const repeated = fc
  .tuple(atom, fc.constantFrom("", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}"))
  .map((p) => p.join(""));
const assertion = fc.constantFrom("\\b", "^", "$", "(?=a)", "(?!b)", "(?<=ab?)", "(?<!a)", "|");
const run = fc.array(fc.oneof({ arbitrary: repeated, weight: 5 }, assertion), { maxLength: 3 }).map((p) => p.join(""));

test("it finds what a RegExp finds", async () => {
  const text = fc.array(fc.constantFrom("a", "A", "b", " ", "가", "😀"), { maxLength: 5 }).map((p) => p.join(""));
  let matched = 0;
  await fc.assert(
    fc.property(run, run, run, fc.constantFrom("", "\\k<x>"), text, (first, second, third, again, given) => {
      const source = `(?<x>${first})${second}(?<y>${third})${again}`;
      const groups = new RegExp(`^(?:${source})$`, "diu").exec(given)?.indices?.groups;
      const expected = groups && Object.fromEntries(Object.entries(groups).filter(([, span]) => span));
      if (expected) matched++;
      expect(matchBounded(source, given)).toEqual(expected);
    }),
    { seed: 7, numRuns: 3000 },
  );
  expect(matched).toBeGreaterThan(200);
});

test.each(["(a+)+b", ".*.*.*.*.*.*.*[xy]", "(?<t>(\\w+\\s?)*)!", "(?=(a|a)*b).*"])("it gives up on %s", (source) => {
  expect(() => matchBounded(source, "a".repeat(400))).toThrow("too long");
});

test("an ordinary pattern takes the longest message that is routed", () => {
  const text = `log: ${"word ".repeat(197)}at noon`;
  expect(matchBounded("log: (?<what>.+?)(?: at (?<when>\\w+))?", text)).toEqual({ what: [5, 989], when: [993, 997] });
});
