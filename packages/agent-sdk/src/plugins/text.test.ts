import { expect, test } from "vitest";
import { withoutCredentials } from "./text.ts";

test.each([
  ["https://token@a.test/x.git", "https://a.test/x.git"],
  ["https://me:p@ss@a.test/x.git", "https://a.test/x.git"],
  ["https://me:p/s#s@a.test/x.git", "https://a.test/x.git"],
  ["no 'https://a.test/m.json?key=hush' here", "no 'https://a.test/m.json' here"],
  ["https://a.test:8443/@team/m.json", "https://a.test:8443/@team/m.json"],
  ["https://a.test#@b.test/x", "https://a.test#@b.test/x"],
  ["https://a.test:?@b.test/x", "https://a.test:"],
])("%s keeps its host and loses its secrets", (text, shown) => {
  expect(withoutCredentials(text)).toBe(shown);
});
