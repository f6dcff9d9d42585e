import { createScratch } from "@haru/testkit";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { testTools } from "./test-tools.ts";

async function grep(files, input) {
  using scratch = createScratch(files);
  const { text } = await testTools(scratch.workspace).run("Grep", input);
  return { text, results: text.split("\n").filter((line) => !line.startsWith("[")) };
}

const FILES = { "a.ts": "one\r\nTwo 2\r\nthree\r\n", "lib/b.py": "two\ntwo\n", "lib/b.test.py": "two --force\n" };
const content = { output_mode: "content" };

test.each([
  [{ pattern: "two" }, ["lib/b.py", "lib/b.test.py"]],
  [{ pattern: "two", output_mode: "count" }, ["lib/b.py:2", "lib/b.test.py:1"]],
  [{ pattern: "two", "-i": true, type: "ts" }, ["a.ts"]],
  [{ pattern: "e|o", glob: "*.{ts,js}" }, ["a.ts"]],
  [{ pattern: "e|o", glob: "./lib/*.py !*.test.py" }, ["lib/b.py"]],
  [{ pattern: "--force", ...content }, ["lib/b.test.py:1:two --force"]],
  [{ pattern: "2$", ...content, "-n": false }, ["a.ts:Two 2"]],
  [{ pattern: "\\d", ...content, "-o": true }, ["a.ts:2:2"]],
  [{ pattern: "Two", ...content, "-B": 1 }, ["a.ts-1-one", "a.ts:2:Two 2"]],
  [{ pattern: "Two", ...content, "-C": 1, "-B": 0 }, ["a.ts:2:Two 2", "a.ts-3-three"]],
  [{ pattern: "one.*Two", ...content, multiline: true }, ["a.ts:1:one", "a.ts:2:Two 2"]],
  [{ pattern: "two", ...content, path: "lib/b.py", offset: 1 }, ["lib/b.py:2:two"]],
  [{ pattern: "absent" }, ["No matches."]],
])("%j", async (input, expected) => {
  expect((await grep(FILES, input)).results).toEqual(expected);
});

test("a bad pattern, type or path is an error, not an empty result", async () => {
  await expect(grep(FILES, { pattern: "a(" })).rejects.toThrow("regex parse error");
  await expect(grep(FILES, { pattern: "a", type: "nonsense" })).rejects.toThrow("unrecognized file type");
  await expect(grep(FILES, { pattern: "a", path: "nowhere" })).rejects.toThrow("does not exist");
});

test("skipped paths and cut results are stated", async () => {
  const files = { log: `${"hit ".repeat(100)}\n`.repeat(5000) };
  const limited = await grep(files, { pattern: "hit", ...content, head_limit: 3, offset: 2 });
  expect(limited.results.map((line) => line.split(":")[1])).toEqual(["3", "4", "5"]);
  expect(limited.text).toMatch(/Continue with offset=5.*\n\[Git-ignored paths/);
  const { text } = await grep(files, { pattern: "hit", ...content, head_limit: 0 });
  expect(text).toContain("More results follow");
  expect(text.length).toBeLessThan(30_000);
});

test("a long line is cut on a whole character", async () => {
  const { text } = await grep({ a: `x${"𠮷".repeat(5000)}` }, { pattern: "x", ...content });
  expect(text).toMatch(/^a:1:x𠮷{1,600} \[/u);
});

test("text is found and shown in files of any encoding", async () => {
  const files = {
    "cp949.txt": iconv.encode("x\n설정 key\n", "cp949"),
    "latin.txt": iconv.encode("café key\n", "latin1"),
    "sjis.txt": iconv.encode("表示 key\n", "shift_jis"),
    "utf16.txt": iconv.encode("설정 key\r\n", "utf-16le", { addBOM: true }),
    "utf8.txt": "설정 key\n",
  };
  const all = ["cp949.txt:2:설정 key", "latin.txt:1:café key", "sjis.txt:1:表示 key"];
  all.push("utf16.txt:1:설정 key", "utf8.txt:1:설정 key");
  for (const pattern of ["설정|表示|café", "key", "key|설정"]) {
    expect((await grep(files, { pattern, ...content })).results.sort()).toEqual(all);
  }
  expect((await grep(files, { pattern: "表示", path: "sjis.txt" })).results).toEqual(["sjis.txt"]);
});

test("a file that turns binary does not garble the next result", async () => {
  const files = { a: `hit\n${"x\n".repeat(100_000)}\0`, "b\nc": "hit\n" };
  expect((await grep(files, { pattern: "hit", ...content })).text).toMatch(/^a:1:hit\nb\nc:1:hit\n\[/);
});

test.each([
  ["x\\ny", "Set multiline to true"],
  ["x(?=y)", "without look-around"],
  ["x\\x00", "as path"],
])("the advice for %s names no flag of ripgrep's", async (pattern, advice) => {
  using scratch = createScratch({ a: "x\ny" });
  const { message } = await testTools(scratch.workspace)
    .run("Grep", { pattern })
    .catch((error) => error);
  expect(message).toContain(advice);
  expect(message).not.toMatch(/--\w|-U/);
});

test.each(["files_with_matches", "content", "count"])("a withheld file leaves no trace in %s", async (output_mode) => {
  using scratch = createScratch({ "a.txt": "pin\n", "vault.txt": "pin 1234\n" });
  const context = {
    signal: new AbortController().signal,
    progress() {},
    isWithheld: (path) => path === scratch.path("vault.txt"),
  };
  const search = (pattern) => testTools(scratch.workspace).tool("Grep").run({ pattern, output_mode }, context);
  expect(await search("1234")).toEqual(await search("9999"));
  const [{ text }] = (await search("pin")).content;
  expect(text).toMatch(/^a\.txt.*permission rules withhold/s);
  expect(text).not.toMatch(/vault|1234/);
});
