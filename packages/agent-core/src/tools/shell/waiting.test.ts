import { expect, test } from "vitest";
import { timeoutFor } from "./waiting.ts";

test.each([
  [undefined, {}, 120_000],
  [0, {}, 120_000],
  [5, {}, 5],
  [1e9, {}, 600_000],
  [undefined, { BASH_DEFAULT_TIMEOUT_MS: "900000" }, 900_000],
  [undefined, { BASH_MAX_TIMEOUT_MS: "1000" }, 1000],
  [1e12, { BASH_MAX_TIMEOUT_MS: "99999999999" }, 2 ** 31 - 1],
])("a timeout of %s with %j is %i ms", (requested, env, expected) => {
  expect(timeoutFor(requested, env)).toBe(expected);
});

test("a limit that is not a number is named", () => {
  expect(() => timeoutFor(1, { BASH_MAX_TIMEOUT_MS: "5m" })).toThrow("BASH_MAX_TIMEOUT_MS must be");
});
