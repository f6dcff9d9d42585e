import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { truncateSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { createScratch } from "@haru/testkit";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { imageSizeOf, imageTypeOf } from "./image-header.ts";
import { testTools } from "./test-tools.ts";

async function read(content, input = {}, name = "file") {
  using scratch = createScratch({ [name]: content });
  return await testTools(scratch.workspace).run("Read", { file_path: name, ...input });
}

function png(width, height, row = () => Buffer.alloc(width * 3)) {
  const chunk = (type, data) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const header = Buffer.of(0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 2, 0, 0, 0);
  const pixels = deflateSync(Buffer.concat(Array.from({ length: height }, () => [Buffer.of(0), row()]).flat()));
  const chunks = [chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", Buffer.of())];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}

describe("text", () => {
  test.each(["a\nb\n", "a\r\nb", "\ufeffa\r\nb\r\n", "a\rb\r"])("%j is two numbered lines", async (content) => {
    const { text, details } = await read(content);
    expect(text).toBe("1\ta\n2\tb\n[Lines 1-2 of 2.]");
    expect(details).toEqual({ type: "summary", text: "2 lines" });
  });

  test("an empty file and an offset past the end are explained", async () => {
    expect((await read("")).text).toBe("[The file is empty.]");
    expect((await read("a\n", { offset: 5 })).text).toBe("[The file has only 1 line.]");
  });

  test("pages stay under the result cap and leave out no line", async () => {
    const lines = Array.from({ length: 700 }, (_, index) => `${index}`.padEnd(100, "."));
    const shown = [];
    for (let offset = 1; offset; ) {
      const { text } = await read(lines.join("\n"), { offset });
      expect(text.length).toBeLessThan(30_000);
      shown.push(...text.match(/(?<=\t).*/g));
      offset = Number(/offset=(\d+)/.exec(text)?.[1]);
    }
    expect(shown).toEqual(lines);
  });

  test("a long line is cut on a whole character", async () => {
    const { text } = await read(`${"a".repeat(1999)}𠮷${"b".repeat(50)}\nnext`);
    expect(text).toContain(`\t${"a".repeat(1999)}… [cut]\n2\tnext`);
  });

  test.each(["utf-8", "cp949"])("a %s file too large to hold is read to its end", async (encoding) => {
    const line = iconv.encode(`${"기록".repeat(50)}\n`, encoding);
    const { text } = await read(Buffer.alloc(line.length * 60_000, line), { offset: 60_000 });
    expect(text).toContain(`60000\t${"기록".repeat(50)}\n[Lines 60000-60000 of 60000.]`);
  });

  test("a file too large to hold is read no further than its page", async () => {
    using scratch = createScratch({ log: Buffer.alloc(12 * 2 ** 20, `${"x".repeat(1023)}\n`) });
    // A terabyte that takes no room on the disk: one line of NULs.
    truncateSync(scratch.path("log"), 2 ** 40);
    const page = async (offset, limit) => {
      const { text } = await testTools(scratch.workspace).run("Read", { file_path: "log", offset, limit });
      return text;
    };
    expect(await page(1, 2)).toMatch(/x\n\[Lines 1-2 of a file of 1048576 MB. Continue with offset=3.]$/);
    expect(await page(12_000, 2)).toMatch(/^12000\tx{1023}\n12001\tx{1023}\n\[Lines 12000-12001 of a file/);
    expect(await page(12_288, 9)).toContain("… [cut]\n[Lines 12288-12289 of a file");
  });
});

test("what cannot be shown is named, without hanging", async () => {
  using scratch = createScratch({ "a.zip": "PK\x03\x04\x14\0\0\0", "a.pdf": "%PDF-1.7\n", "folder/x": "" });
  execFileSync("mkfifo", [scratch.path("pipe")]);
  const tools = testTools(scratch.workspace);
  await expect(tools.read("a.zip")).rejects.toThrow("binary");
  await expect(tools.read("a.pdf")).rejects.toThrow("pdftotext");
  await expect(tools.read("folder")).rejects.toThrow("directory");
  await expect(tools.read("missing")).rejects.toThrow("does not exist");
  await expect(tools.read("/dev/zero")).rejects.toThrow("not a regular file");
  await expect(tools.read("pipe")).rejects.toThrow("not a regular file");
  await expect(tools.write("pipe", "x")).rejects.toThrow("not a regular file");
  await expect(tools.run("Grep", { pattern: "x", path: "pipe" })).rejects.toThrow("not a regular file");
});

describe("images", () => {
  test("a small image is sent as it is, typed by its content", async () => {
    const { content } = await read(png(30, 20), {}, "photo.jpg");
    expect(content[1]).toEqual({ type: "image", mediaType: "image/png", data: png(30, 20).toString("base64") });
  });

  test("a 9000-pixel image is shrunk", async () => {
    const { content } = await read(png(9000, 90));
    const sent = await new Bun.Image(Buffer.from(content[1].data, "base64")).metadata();
    expect(sent).toMatchObject({ width: 2000, height: 20 });
  });

  test("an image that is too heavy only as base64 is made lighter", async () => {
    const noise = png(1200, 1000, () => randomBytes(3600));
    expect(noise.length).toBeLessThan(4_500_000);
    const [, image] = (await read(noise)).content;
    expect(image.data.length).toBeLessThanOrEqual(4_500_000);
    expect(image.mediaType).toBe(`image/${(await new Bun.Image(Buffer.from(image.data, "base64")).metadata()).format}`);
  });

  test("text named .png is text, and a damaged image is refused", async () => {
    expect((await read("not found", {}, "a.png")).content).toEqual([{ type: "text", text: expect.any(String) }]);
    await expect(read(png(90, 90, () => randomBytes(270)).subarray(0, 2000))).rejects.toThrow("cannot be decoded");
  });

  test.each([["jpeg"], ["jpeg", { progressive: true }], ["webp"], ["webp", { lossless: true }]])(
    "the size of a %s is read from its header",
    async (format, options = {}) => {
      const bytes = await new Bun.Image(png(300, 20))[format](options).buffer();
      expect(imageSizeOf(bytes, imageTypeOf(bytes))).toEqual({ width: 300, height: 20 });
    },
  );
});

describe("notebooks", () => {
  test("cells are shown with their outputs and images", async () => {
    const outputs = [
      { output_type: "stream", text: ["1\n", "2\n"] },
      { output_type: "display_data", data: { "image/png": png(4, 4).toString("base64") } },
      { output_type: "error", ename: "KeyError", evalue: "x", traceback: ["\x1b[31mline 1\x1b[0m"] },
    ];
    const cells = [
      { cell_type: "markdown", source: "# Title" },
      { cell_type: "code", id: "c1", source: ["plot()\n", "d[x]"], outputs },
    ];
    const { text, content } = await read(JSON.stringify({ cells }), {}, "a.ipynb");
    expect(text).toContain("[Cell 1, markdown]\n# Title\n\n[Cell 2, code, id c1]\nplot()\nd[x]\n[Output]\n1\n2");
    expect(text).toContain("KeyError: x\nline 1");
    expect(content.map(({ type }) => type)).toEqual(["text", "text", "image", "text"]);
  });

  test("a long notebook is paged, and a broken one is shown as text", async () => {
    const cells = Array(40).fill({ cell_type: "code", source: "x".repeat(1000) });
    const { text } = await read(JSON.stringify({ cells }), {}, "a.ipynb");
    expect(text).toContain("Cells 1-27 of 40. Continue with offset=28.");
    expect((await read("<<<<<<< HEAD", {}, "a.ipynb")).text).toContain("1\t<<<<<<< HEAD");
  });
});
