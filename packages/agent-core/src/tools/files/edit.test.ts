import { readFileSync, truncateSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { testTools } from "./test-tools.ts";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

async function edited(content, from, to, all?) {
  using scratch = createScratch({ file: content });
  await testTools(scratch.workspace).edit("file", from, to, all);
  return readFileSync(scratch.path("file"));
}

/** The error of an edit that must leave the file alone. */
async function refusal(content, from, to, all?) {
  using scratch = createScratch({ file: content });
  const error = await testTools(scratch.workspace)
    .edit("file", from, to, all)
    .catch((thrown) => thrown);
  expect(readFileSync(scratch.path("file"))).toEqual(Buffer.from(content));
  return error.message;
}

describe("encodings", () => {
  test.each([
    ["CP949", iconv.encode("# 똠\n", "cp949")],
    ["Shift-JIS", iconv.encode("# 表\n", "shift_jis")],
    ["Shift-JIS with a character that has two codes", bytes(iconv.encode("設定 ", "shift_jis"), [0x87, 0x90])],
    ["Latin-1", iconv.encode("café ", "latin1")],
    ["UTF-8 with stray bytes", bytes("설정", [0xff, 0xe2, 0x82], " ")],
  ])("one byte of a %s file changes", async (_, start) => {
    expect(await edited(bytes(start, "retry=3\n"), "retry=3", "retry=4")).toEqual(bytes(start, "retry=4\n"));
  });

  test.each([
    ["cp949", "# 설정 똠\n", "재시도"],
    ["shift_jis", "# 表示\n", "再試行"],
    ["latin1", "# café\n", "réessai"],
  ])("new text is written in %s", async (encoding, start, word) => {
    const result = await edited(iconv.encode(`${start}retry`, encoding), "retry", word);
    expect(result).toEqual(iconv.encode(start + word, encoding));
  });

  test.each([
    ["cp949", "설정 x", "😀"],
    ["shift_jis", "表示 x", "¥"],
    ["latin1", "café x", "한"],
    ["utf-8", "x", "\ud842"],
  ])("text that %s cannot hold is refused", async (encoding, content, text) => {
    expect(await refusal(iconv.encode(content, encoding), "x", text)).toContain("cannot hold");
  });

  test("nothing matches inside a character", async () => {
    expect(await refusal(iconv.encode("# 表示\n", "shift_jis"), "\\", "/")).toContain("is not in");
    expect(await refusal("𠮷", "\ud842", "x")).toContain("half of a character");
  });

  test("a stray byte that is only quoted is kept", async () => {
    const file = (value) => bytes("설정", [0xff], `=${value}\n`);
    expect(await edited(file(3), "설정\ufffd=3", "설정\ufffd=4")).toEqual(file(4));
    expect(await refusal(file(3), "설정\ufffd=3", "값\ufffd=4")).toContain("each side");
  });

  test.each([
    ["utf-8", true],
    ["utf-8", false],
    ["utf-16le", true],
    ["utf-16be", true],
  ])("line 1 of a %s file is edited, BOM %s", async (encoding, addBOM) => {
    const file = (text) => iconv.encode(text, encoding, { addBOM });
    expect(await edited(file("echo 😀\r\nexit\r\n"), "echo 😀", "say 😁")).toEqual(file("say 😁\r\nexit\r\n"));
  });
});

test.each([
  ["CRLF", "a\r\nb\r\nc\r\n", "a\nb", "a\nx\nB", "a\r\nx\r\nB\r\nc\r\n"],
  ["the CRLF half", "a\r\nb\r\nc\nd", "a\nb", "A\nx\nB", "A\r\nx\r\nB\r\nc\nd"],
  ["the LF half", "a\r\nb\r\nc\nd", "c\nd", "C\nx\nD", "a\r\nb\r\nC\nx\nD"],
  ["both halves", "a\r\nb\r\nc\nd", "a\nb\nc\nd", "A\nb\nc\nD", "A\r\nb\r\nc\nD"],
  ["CR", "a\rb\r", "a\nb", "a\nx\nb", "a\rx\rb\r"],
  ["a last line with no ending", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
])("new lines take their neighbours' ending: %s", async (_, content, from, to, expected) => {
  expect(String(await edited(content, from, to))).toBe(expected);
});

test.each([false, true])("dollar patterns land literally and the diff shows them (replace_all %s)", async (all) => {
  const text = `pid=$$; sub="$&"; IFS=$'\\t'; a=$1`;
  using scratch = createScratch({ "run.sh": all ? "X\nkeep\nX\n" : "X\nkeep\n" });
  const tools = testTools(scratch.workspace);
  const input = { file_path: "run.sh", old_string: "X", new_string: text, replace_all: all };
  const preview = await tools.preview("Edit", input);
  const { details } = await tools.run("Edit", input);
  expect(scratch.read("run.sh")).toBe(all ? `${text}\nkeep\n${text}\n` : `${text}\nkeep\n`);
  expect(details).toEqual(preview);
  expect(details.hunks[0].lines).toEqual(["-X", `+${text}`, " keep", ...(all ? ["-X", `+${text}`] : [])]);
});

test("spaces quoted for a tab change nothing, and the tab is shown", async () => {
  const message = await refusal("all:\n\tcc -o app\n", "all:\n    cc -o app", "all:\n    cc -O2 -o app");
  expect(message).toContain("1: all:\n2: →cc·-o·app");
});

test("two candidates change nothing, even when they overlap", async () => {
  expect(await refusal("a\nb\na\n", "a", "c")).toContain("occurs 2 times");
  expect(await refusal("}\n}\n}\n", "}\n}", "}")).toContain("occurs 2 times");
});

test("binary and oversized files are refused", async () => {
  expect(await refusal("PK\x03\x04\0\0name", "name", "x")).toContain("binary");
  expect(await refusal("a".repeat(20_000), "a", "b".repeat(1000), true)).toContain("limit of 10 MB");
  using scratch = createScratch({ big: "a" });
  truncateSync(scratch.path("big"), 2 ** 30);
  await expect(testTools(scratch.workspace).edit("big", "a", "b")).rejects.toThrow("limit of 10 MB");
});

test("an edit leaves every other byte alone, in any encoding and with any line endings", async () => {
  const kinds = [
    { encoding: "utf-8", letters: "설表é😀😁" },
    { encoding: "utf-8", letters: "설表é😀😁", bom: true },
    { encoding: "utf-8", letters: "설表é😀😁", stray: [0xff, 0xe2, 0x82] },
    { encoding: "utf-16le", letters: "설表😀😁ਊ", bom: true },
    { encoding: "utf-16be", letters: "설表😀😁ਊ", bom: true },
    { encoding: "cp949", letters: "설정똠값", title: "이 파일은 설정을 담고 있습니다" },
    { encoding: "shift_jis", letters: "表ソ能あ", title: "これは設定ファイルです" },
    { encoding: "latin1", letters: "éßñ", title: "café " },
  ];
  const cases = fc.constantFrom(...kinds).chain((kind) => {
    const word = fc.array(fc.constantFrom(...kind.letters, ..."ab \t\\$&"), { maxLength: 5 }).map((w) => w.join(""));
    const endings = fc.constantFrom(["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]);
    return endings.chain((choices) => {
      const ending = fc.constantFrom(...choices);
      const lines = fc.array(fc.tuple(word, ending), { maxLength: 4 }).map((all) => all.flat().join(""));
      const words = fc.array(word, { minLength: 1, maxLength: 3 });
      return fc.record({
        kind: fc.constant(kind),
        ending,
        head: lines,
        tail: lines,
        edge: word,
        from: words,
        to: words,
      });
    });
  });
  using scratch = createScratch();
  const property = fc.asyncProperty(cases, async ({ kind, ending, head, tail, edge, from, to }) => {
    const { encoding, title = "설정 파일", bom = false, stray = [] } = kind;
    const file = (middle) =>
      bytes(
        iconv.encode(`${title}${ending}${head}${edge}`, encoding, { addBOM: bom }),
        stray,
        iconv.encode(`${middle}${edge}${ending}${tail}${edge}`, encoding),
      );
    scratch.write({ file: file(`<${from.join(ending)}>`) });
    await testTools(scratch.workspace).edit("file", `<${from.join("\n")}>`, `<${to.join("\n")}!`);
    expect(readFileSync(scratch.path("file"))).toEqual(file(`<${to.join(ending)}!`));
  });
  await fc.assert(property, { seed: 20270101, numRuns: 400 });
});
