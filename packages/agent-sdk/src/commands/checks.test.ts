import { expect, test } from "vitest";
import { runChecks } from "./checks.ts";

test("a check that never ends, or throws, fails alone", async () => {
  const checks = {
    slow: () => new Promise(() => {}),
    broken() {
      throw new Error("No.");
    },
    fine: () => [["ok", "Yes."]],
  };
  const { blocks, problems } = await runChecks(checks, new AbortController().signal, 20);
  expect(blocks[0].rows).toEqual([
    ["✗", "slow", "It gave no answer in 1 second."],
    ["✗", "broken", "No."],
    ["✓", "fine", "Yes."],
  ]);
  expect(problems).toBe(2);
});
