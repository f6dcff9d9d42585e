import { expect, test } from "vitest";
import { createScratch } from "../packages/testkit/src/index.ts";
import { faultsIn } from "./pack-libraries.ts";

test("a pack may hold no test helper and no undeclared import", () => {
  using scratch = createScratch({
    "src/a.js": 'import "node:fs"; import "./b.js"; import "zod/mini"; import "zodiac"; await import("yaml");',
    "src/test-session.js": "",
  });
  expect(faultsIn(scratch.project, { dependencies: { zod: "4" } })).toEqual([
    "src/a.js imports zodiac, which is not a dependency.",
    "src/a.js imports yaml, which is not a dependency.",
    "src/test-session.js is for tests.",
  ]);
});
