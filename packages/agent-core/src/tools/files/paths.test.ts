import { readdirSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { testTools } from "./test-tools.ts";

test.each([
  ["문서/회의록.md", "문서/회의록.md".normalize("NFD")],
  ["shots/Screenshot 9.41 AM.md", "shots/Screenshot 9.41\u202fAM.md"],
])("every tool finds the look-alike of %s", async (asked, onDisk) => {
  using scratch = createScratch({ [onDisk]: "one" });
  const tools = testTools(scratch.workspace);
  expect(await tools.read(asked)).toContain("1\tone");
  await tools.edit(asked, "one", "two");
  await tools.write(asked, "three");
  expect(scratch.read(onDisk)).toBe("three");
  expect(readdirSync(scratch.project, { recursive: true })).toHaveLength(2);
  expect((await tools.run("Glob", { pattern: asked })).text.normalize()).toBe(onDisk.normalize());
  expect((await tools.run("Glob", { pattern: `**/${asked}` })).text).toBe(onDisk);
  expect((await tools.run("Grep", { pattern: "three", path: asked })).text.normalize()).toBe(onDisk.normalize());
});

test("an exact name wins, and two look-alikes are both named", async () => {
  using scratch = createScratch({ "a\u202fb": "narrow", "a\u00a0b": "wide" });
  const tools = testTools(scratch.workspace);
  expect(await tools.read("a\u202fb")).toContain("narrow");
  await expect(tools.write("a b", "x")).rejects.toThrow(/(?=.*a\\u202fb)(?=.*a\\u00a0b)/);
  expect(await tools.tool("Read").paths({ file_path: "a\u00a0b" })).toEqual([scratch.path("a\u00a0b")]);
});

test("a tilde means the home folder and never becomes a folder's name", async () => {
  using scratch = createScratch();
  const tools = testTools(scratch.workspace);
  await tools.write("~/notes/today.md", "x");
  expect(scratch.read("~/notes/today.md")).toBe("x");
  for (const name of ["./~/a", `${scratch.project}/~/a`, "~kim/a", "$HOME/a"]) {
    await expect(tools.write(name, "x")).rejects.toThrow("literally named");
  }
  expect(readdirSync(scratch.project)).toEqual([]);
});

test("a subject is relative only inside the project", () => {
  using scratch = createScratch();
  const { subject } = testTools(scratch.workspace).tool("Edit");
  expect(subject({ file_path: scratch.path("src/a.ts") })).toBe("src/a.ts");
  expect(subject({ file_path: "../home/a" })).toBe(scratch.path("~/a"));
});

test.each(["d/", "d/.", "d/e/.."])("the folder name %s never becomes a file", async (name) => {
  using scratch = createScratch();
  const tools = testTools(scratch.workspace);
  await expect(tools.write(name, "x")).rejects.toThrow("names a folder");
  await expect(tools.edit(name, "", "x")).rejects.toThrow("names a folder");
  expect(readdirSync(scratch.project)).toEqual([]);
});
