import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { ConfigError, textOf } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sessionPath, sessionsFolder } from "./locations.ts";
import { openSession } from "./open-session.ts";
import { hasMessage } from "./views.ts";

const ID = randomUUID();
const prompt = (text) => ({
  type: "prompt",
  message: { role: "user", source: "user", content: [{ type: "text", text }] },
});
const line = (id, parentId, body = prompt(id)) => `${JSON.stringify({ id, parentId, time: "2027-01-01", ...body })}\n`;
const header = (version = 1) => line("h", null, { type: "session", version, sessionId: ID, cwd: "/p" });
const [H, A, B, C] = [header(), line("a", "h"), line("b", "a"), line("c", "b")];

function stored(scratch, content) {
  const haruHome = scratch.path("~/.haru");
  const path = sessionPath(sessionsFolder(haruHome, "/p"), ID);
  scratch.write({ [path]: content });
  const resume = async (text) => {
    const warnings = [];
    const { timeline, close } = await openSession({ cwd: "/p", haruHome, resume: ID, warn: (w) => warnings.push(w) });
    if (text) timeline.append(prompt(text));
    close();
    return { timeline, warnings, texts: timeline.entries.filter(hasMessage).map(({ message }) => textOf(message)) };
  };
  return { path, resume };
}

test.each([
  ["a torn last line", H + A + B + C.slice(0, 30), "ab", "line 4 "],
  ["no final newline", H + A + B.trimEnd(), "ab"],
  ["zeros between records", H + A.trimEnd() + "\0".repeat(99) + B + C, "abc", "line 2 "],
  ["zeros over a record", H + A + B.slice(0, 9) + "\0".repeat(99) + C, "ac", "line 3 "],
  ["zeros at the end", H + A + "\0".repeat(4096), "a", "line 3 "],
  ["a BOM, CRLF and blank lines", `\ufeff${H}\n${A}${B}\n`.replaceAll("\n", "\r\n"), "ab"],
  ["line separators in a message", H + line("a", "h", prompt("x\u2028y\u2029")), "x\u2028y\u2029"],
  ["a lost parent", H + A + C, "ac"],
  ["a lost header", A + B, "ab"],
  ["nothing at all", "", ""],
  ["a repeated record", H + A + B + A + H + C, "abc"],
  ["an entry that is its own parent", H + A + line("b", "b"), "ab"],
  ["values that are not entries", `${H}null\n[]\n7\n{}\n${A}`, "a", "lines 2, 3, 4, 5 "],
  ["a malformed prompt", H + A + line("b", "a", { type: "prompt", message: "b" }) + C, "ac", "line 3 "],
  ["a reply with no usage", H + A + line("b", "a", { type: "reply", message: { role: "assistant" } }), "a", "line 3 "],
  ["a change with no states", H + A + line("b", "a", { type: "changes", changes: [{ path: "/x" }] }), "a", "line 3 "],
  ["a block of no known type", H + A + B.replace('"text","text"', '"tex","tex"') + C, "ac", "line 3 "],
  [
    "a failed turn with no error",
    H + A + line("b", "a", { type: "turn_end", end: { reason: "model_error" } }),
    "a",
    "line 3 ",
  ],
  ["a rewind to a lost entry", H + A + C + line("d", "b"), "ad"],
  ["a malformed rewind", H + A + B + line("r", "a", { type: "note" }) + line("d", "r"), "ad", "line 4 "],
])("a file with %s loads, takes a new turn, and loads again", async (_name, content, expected, warning) => {
  using scratch = createScratch();
  const { path, resume } = stored(scratch, content);
  const first = await resume("!");
  const second = await resume();

  expect([first.texts.join(""), second.texts.join("")]).toEqual([`${expected}!`, `${expected}!`]);
  expect(first.warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  expect(scratch.read(path).startsWith(content)).toBe(true);
});

test("an entry of an unknown type is kept, and is not sent to the model", async () => {
  using scratch = createScratch();
  const unknown = line("b", "a", { type: "constructor", message: "from a later haru" });
  const { timeline, texts, warnings } = await stored(scratch, H + A + unknown + C).resume();
  expect(timeline.entries).toContainEqual(JSON.parse(unknown));
  expect([texts, warnings]).toEqual([["a", "c"], []]);
});

test("a newer format is refused, untouched and unlocked", async () => {
  using scratch = createScratch();
  const { path, resume } = stored(scratch, header(2) + A);
  await expect(resume()).rejects.toThrow(ConfigError);
  await expect(resume()).rejects.toThrow("newer haru (format 2)");
  expect(scratch.read(path)).toBe(header(2) + A);
});

test("wherever a file is zeroed and cut, exactly the untouched records load, in order", async () => {
  using scratch = createScratch();
  const ids = Array.from({ length: 12 }, (_, index) => `값${index}`);
  const lines = ids.map((id, index) => line(id, ids[index - 1] ?? "h"));
  const whole = Buffer.from(H + lines.join(""));
  const { path, resume } = stored(scratch, "");
  const offset = fc.nat(whole.length);
  await fc.assert(
    fc.asyncProperty(offset, fc.nat(400), offset, async (from, zeros, cut) => {
      writeFileSync(
        path,
        Buffer.from(whole)
          .fill(0, from, Math.min(from + zeros, whole.length))
          .subarray(0, cut),
      );
      const left = readFileSync(path);
      const intact = ids.filter((_, index) => left.includes(lines[index].trimEnd()));
      await resume("new");
      expect((await resume()).texts).toEqual([...intact, "new"]);
    }),
    { seed: 7, numRuns: 150 },
  );
});
