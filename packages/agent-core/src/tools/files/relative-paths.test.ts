import { existsSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { testTools } from "./test-tools.ts";

const FILES = { "package.json": "root", "README.md": "root", "pkg/package.json": "pkg", "pkg/only.txt": "pkg" };
const toolsIn = (scratch, folder) => testTools({ ...scratch.workspace, shellDirectory: () => scratch.path(folder) });

test.each([
  ["Edit", "package.json", { old_string: "root", new_string: "x" }],
  ["Edit", "n.txt", { old_string: "", new_string: "x" }],
  ["Write", "n.txt", { content: "x" }],
  ["Write", "README.md", { content: "x" }],
  ["Read", "package.json", {}],
  ["Read", "only.txt", {}],
])("after a cd, %s refuses %s and gives both readings", async (name, file_path, rest) => {
  using scratch = createScratch(FILES);
  const [tools, input] = [toolsIn(scratch, "pkg"), { file_path, ...rest }];
  const readings = `${scratch.path(`pkg/${file_path}`)} or ${scratch.path(file_path)}`;
  await expect(tools.tool(name).paths(input)).rejects.toThrow(readings);
  await expect(tools.run(name, input)).rejects.toThrow(readings);
  expect([scratch.read("package.json"), existsSync(scratch.path("n.txt"))]).toEqual(["root", false]);
});

test("a path with one sensible reading works", async () => {
  using scratch = createScratch(FILES);
  const tools = toolsIn(scratch, "pkg");
  await tools.edit("pkg/package.json", "pkg", "a");
  await tools.write(scratch.path("b"), "b");
  await tools.write("~/c", "c");
  await toolsIn(scratch, ".").write("d", "d");
  expect(["pkg/package.json", "b", "~/c", "d"].map((name) => scratch.read(name))).toEqual(["a", "b", "c", "d"]);
});

test.each([
  ["Glob", "README.*"],
  ["Grep", "root"],
])("after a cd, %s says where it started and refuses an ambiguous path", async (name, pattern) => {
  using scratch = createScratch(FILES);
  const tools = toolsIn(scratch, "pkg");
  const { text } = await tools.run(name, { pattern });
  expect(text).toContain("README.md");
  expect(text).toContain(`start at ${scratch.project}, not at the shell's ${scratch.path("pkg")}`);
  await expect(tools.run(name, { pattern, path: "." })).rejects.toThrow("could mean");
  expect((await toolsIn(scratch, ".").run(name, { pattern })).text).not.toContain("shell");
});
