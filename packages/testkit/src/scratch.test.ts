import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { createScratch } from "./scratch.ts";

test("tests see no inherited keys and a throwaway home", () => {
  expect(Object.keys(process.env).filter((name) => !/^(PATH|HOME|TMPDIR|NODE_ENV|VITEST.*)$/.test(name))).toEqual([]);
  expect(process.env.HOME).toContain("haru-home-");
});

test("a scratch is removed with its scope", () => {
  let project = "";
  {
    using scratch = createScratch({ "a/b.txt": "hi" });
    project = scratch.project;
    expect(scratch.read("a/b.txt")).toBe("hi");
  }
  expect(existsSync(project)).toBe(false);
});
