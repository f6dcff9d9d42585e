import { expect, test } from "vitest";
import { parseFrontMatter } from "./front-matter.ts";

test.each([
  ["---\nname: a\ntags: [x, y]\n---\nbody", { name: "a", tags: ["x", "y"] }],
  ["\ufeff\r\n--- \r\nname: a\r\n--- \r\nbody", { name: "a" }],
  ["---\n---\nbody", {}],
  ["---\npaths: **/*.ts\ncount: 2\n---\nbody", { paths: "**/*.ts", count: 2 }],
  ["---\npaths:\n  - *.ts\n\n  - 'b/**'\n---\nbody", { paths: ["*.ts", "b/**"] }],
  ["---\ndescription: Sorts mail. Example: inbox\n---\nbody", { description: "Sorts mail. Example: inbox" }],
])("%j has its fields and its body", async (text, data) => {
  expect(await parseFrontMatter(text)).toEqual({ data, body: "body" });
});

test.each(["# Title\n---\na: 1\n---\n", "---\nname: never closed", "---\nJust prose.\n---\nMore."])(
  "%j has no front matter and loses nothing",
  async (text) => {
    expect(await parseFrontMatter(text)).toEqual({ data: {}, body: text });
  },
);

test.each(["js", "javascript", " JS"])("front matter marked %j is not run", async (language) => {
  const text = `---${language}\n{ a: (globalThis.frontMatterRan = true) }\n---\nbody`;
  expect(await parseFrontMatter(text)).toEqual({ data: {}, body: text });
  expect(globalThis).not.toHaveProperty("frontMatterRan");
});

test("a field that holds itself, or is too long to parse quickly, is kept as text", async () => {
  const errors = "*a,".repeat(50_000);
  const { data } = await parseFrontMatter(`---\nloop: &a [*a]\nbad: [${errors}\n---\n`);
  expect(data).toEqual({ loop: "&a [*a]", bad: `[${errors}` });
});
