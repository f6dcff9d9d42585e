import { expect, test } from "vitest";
import { cached } from "./cached.ts";

test("a value is made once, and the oldest goes at the limit, however lately it was used", () => {
  const cache = new Map();
  const made: string[] = [];
  const values = [..."abacba"].map((key) => cached(cache, key, 2, () => made.push(key)));

  expect(made).toEqual([..."abca"]);
  expect(values).toEqual([1, 2, 1, 3, 2, 4]);
  expect(cache.size).toBe(2);
});
