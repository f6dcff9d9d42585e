import { symlinkSync, utimesSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { testTools } from "./test-tools.ts";

const filesIn = ({ text }) => text.split("\n").filter((line) => !/^(\[.*\]|No .*)$/.test(line));
const glob = async (scratch, pattern, path?) =>
  filesIn(await testTools(scratch.workspace).run("Glob", { pattern, path })).sort();
const holding = (text, ...names) => Object.fromEntries(names.map((name) => [name, text]));

describe.each([
  ["in a repository", { ".git/HEAD": "needle" }],
  ["outside a repository", {}],
])("Glob and Grep %s", (_, git) => {
  const project = () =>
    createScratch({
      ...git,
      "../.gitignore": "*\n",
      ".gitignore": "\ufeff*.log\r\nbuild/\r\n/src/top.txt\r\nnode_modules\r\n",
      "src/.gitignore": "!keep.log\n!build/\nlocal.txt\n",
      ...holding("needle", ".ci/a.yml", "a.log", "A.LOG", "build/a.txt", "local.txt", "node_modules/m/build/a.txt"),
      ...holding("needle", "src/keep.log", "src/b.log", "src/local.txt", "src/top.txt", "src/build/a.txt"),
    });

  test.each([
    [".", [".ci/a.yml", "A.LOG", "local.txt", "src/build/a.txt", "src/keep.log"]],
    ["src", ["src/build/a.txt", "src/keep.log"]],
    ["node_modules", ["node_modules/m/build/a.txt"]],
  ])("skip the same files under %s", async (path, expected) => {
    using scratch = project();
    const tools = testTools(scratch.workspace);
    expect((await glob(scratch, "**", path)).filter((name) => !name.endsWith(".gitignore"))).toEqual(expected);
    expect(filesIn(await tools.run("Grep", { pattern: "needle", path })).sort()).toEqual(expected);
    expect(filesIn(await tools.run("Grep", { pattern: "needle", path, glob: "**/*" })).sort()).toEqual(expected);
  });

  test("an ignored folder is skipped whole, and that is said", async () => {
    using scratch = project();
    const { text } = await testTools(scratch.workspace).run("Glob", { pattern: "**/*.none" });
    expect(text).toContain("No files found.\n[Skipped 6 git-ignored paths.");
  });
});

test("the newest files come first, and a cut is stated", async () => {
  const names = Array.from({ length: 120 }, (_, index) => `f${index}`);
  using scratch = createScratch(holding("", ...names));
  for (const [index, name] of names.entries()) utimesSync(scratch.path(name), index + 1, index + 1);
  const output = await testTools(scratch.workspace).run("Glob", { pattern: "*" });
  expect(filesIn(output)).toEqual(names.toReversed().slice(0, 100));
  expect(output.text).toContain("The newest 100 of 120 files");
  expect(output.details).toEqual({ type: "summary", text: "120 files" });
});

test.each([
  ["./v1/*.{ts,tsx}", ["v1/a.ts", "v1/b.tsx"]],
  ["v?/a.ts", ["v1/a.ts", "v2/a.ts"]],
  ["v[12]/a.ts", ["v1/a.ts", "v2/a.ts"]],
  ["{v1,v2}/a.ts", ["v1/a.ts", "v2/a.ts"]],
  ["v2/", ["v2/a.ts"]],
  ["*.ts", ["v1/a.ts", "v2/a.ts"]],
  ["{page.js,b.tsx}", ["app/(auth)/[id]/page.js", "v1/b.tsx"]],
  ["app/*.js", []],
  ["missing/*", []],
  ["app/(auth)/[id]/*", ["app/(auth)/[id]/page.js"]],
  ["**/(auth)/**", ["app/(auth)/[id]/page.js"]],
  ["**/[id]/page.js", ["app/(auth)/[id]/page.js"]],
])("%s finds its files", async (pattern, expected) => {
  using scratch = createScratch(holding("", "v1/a.ts", "v1/b.tsx", "v2/a.ts", "app/(auth)/[id]/page.js"));
  expect(await glob(scratch, pattern)).toEqual(expected);
});

test("paths names every folder that a pattern reaches", async () => {
  using scratch = createScratch({ "~/a.txt": "", "src/b.txt": "" });
  symlinkSync(scratch.home, scratch.path("link"));
  const paths = (pattern) => testTools(scratch.workspace).tool("Glob").paths({ pattern });
  for (const pattern of ["../home/*", `${scratch.home}/*`, "~/*", "src/../../home/a.txt", "\\.\\./home/*"]) {
    expect(await paths(pattern)).toEqual([scratch.home]);
    expect(await glob(scratch, pattern)).toEqual([scratch.path("~/a.txt")]);
  }
  expect((await paths("{src,../home}/*")).sort()).toEqual([scratch.home, scratch.path("src")]);
  expect(await paths("link/*")).toEqual([scratch.path("link")]);
  await expect(paths("*/../../home/*")).rejects.toThrow("before any wildcard");
  await expect(paths("{a,b}".repeat(30))).rejects.toThrow("over 1000");
});

test("a search does not follow links", async () => {
  using scratch = createScratch({ "~/secret.txt": "needle" });
  symlinkSync(scratch.home, scratch.path("l?nk"));
  symlinkSync(scratch.path("~/secret.txt"), scratch.path("alias"));
  expect(await glob(scratch, "**")).toEqual(["alias", "l?nk"]);
  for (const pattern of ["*/*", "l?nk/*", "l\\?nk/secret.txt"]) expect(await glob(scratch, pattern)).toEqual([]);
  expect(filesIn(await testTools(scratch.workspace).run("Grep", { pattern: "needle" }))).toEqual([]);
});

test.each(["Glob", "Grep"])("an aborted %s gives no result", async (name) => {
  using scratch = createScratch({ a: "a" });
  await expect(testTools(scratch.workspace).run(name, { pattern: "a" }, AbortSignal.abort())).rejects.toThrow(/abort/i);
});

test("a bare name goes deeper only when the top has no match, and a matching folder is mentioned", async () => {
  using scratch = createScratch(holding("", "a.ts", "src/b.ts"));
  expect(await glob(scratch, "*.ts")).toEqual(["a.ts"]);
  expect((await testTools(scratch.workspace).run("Glob", { pattern: "src" })).text).toContain("1 folder. Add /**");
});
