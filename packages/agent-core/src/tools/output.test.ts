import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CappedOutput, capText } from "./output.ts";
import { MAX_OUTPUT_FILE_BYTES } from "./output-file.ts";

const NOTICE = /\n\n\[(\d+) characters left out\. .* Read (.+) \]\n\n/;

test("text at the limit comes back as it is, and no file is made", async () => {
  using scratch = createScratch();
  const text = "가".repeat(30_000);
  expect(await capText(text, scratch.workspace.outputDir)).toBe(text);
  expect(existsSync(scratch.workspace.outputDir)).toBe(false);
});

test("longer text goes to a private file, and is not capped twice", async () => {
  using scratch = createScratch();
  const { outputDir } = scratch.workspace;
  const capped = await capText("x".repeat(30_001), outputDir);
  expect(statSync(NOTICE.exec(capped)[2]).mode & 0o777).toBe(0o600);
  expect(statSync(outputDir).mode & 0o777).toBe(0o700);
  expect(await capText(capped, outputDir)).toBe(capped);
});

test("however text arrives, head, tail and the count add up to it and the file holds it all", async () => {
  using scratch = createScratch();
  const piece = fc.tuple(fc.constantFrom("a", "값", "😀", "b\n"), fc.integer({ min: 1, max: 20_000 }));
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), fc.nat(500), (pieces, reserved) => {
    const chunks = pieces.map(([unit, count]) => unit.repeat(count));
    const whole = chunks.join("");
    const output = new CappedOutput(scratch.workspace.outputDir);
    for (const chunk of chunks) output.append(chunk);
    const text = output.finish(30_000 - reserved);
    expect(text.length).toBeLessThanOrEqual(30_000 - reserved);
    if (whole.length <= 30_000 - reserved) return text === whole;
    const [head, omitted, path, tail] = text.split(NOTICE);
    expect(text.isWellFormed() && whole.startsWith(head) && whole.endsWith(tail)).toBe(true);
    expect(Math.min(head.length, tail.length)).toBeGreaterThan(14_000);
    expect(head.length + Number(omitted) + tail.length).toBe(whole.length);
    return readFileSync(path, "utf8") === whole;
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test("the file stops at its cap, on a whole character, while the tail stays current", () => {
  using scratch = createScratch();
  const { outputDir } = scratch.workspace;
  const output = new CappedOutput(outputDir);
  for (let count = 0; count < 12; count++) output.append("값".repeat(1_000_000));
  output.append("END");
  expect(output.finish()).toMatch(/the first 32 MiB.*값END$/s);
  expect(statSync(join(outputDir, readdirSync(outputDir)[0])).size).toBe(Math.floor(MAX_OUTPUT_FILE_BYTES / 3) * 3);
});

test("a file that cannot be made is reported, with head and tail intact", async () => {
  using scratch = createScratch({ taken: "" });
  const capped = await capText(`START${"x".repeat(40_000)}END`, scratch.path("taken/output"));
  expect(capped).toMatch(/^STARTx+\n\n\[\d+ characters left out\. They could not be saved: ENOTDIR.*\n\nx+END$/);
});
