import * as fc from "fast-check";
import { expect, test } from "vitest";
import { contentOf, readInput } from "./input.ts";

const SEEDED = { seed: 5, numRuns: 300 };
const user = (content) => JSON.stringify({ type: "user", message: { content } });
const read = (chunks, limit) => Array.fromAsync(readInput(chunks, limit));

function cut(bytes, places) {
  const ends = [...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

test("reads the same messages however the bytes are cut and the lines are ended", async () => {
  const texts = fc.array(fc.string({ unit: "binary" }));
  const ending = fc.constantFrom("\n", "\r\n", "\n \n", '\n{"type":"keep_alive"}\n');
  const property = fc.asyncProperty(texts, ending, fc.array(fc.nat()), async (texts, ending, places) => {
    const lines = await read(cut(Buffer.from(`\ufeff${texts.map(user).join(ending)}`), places));
    expect(lines.map(({ message }) => message.content)).toEqual(texts);
  });
  await fc.assert(property, SEEDED);
});

test("nothing on one line costs the next", async () => {
  const type = fc.constantFrom("user", "control_request", "control_response", "control_cancel_request", 1);
  const value = fc.jsonValue();
  const shaped = fc.record({ type, message: value, request: value, response: value, request_id: value, uuid: value });
  const json = fc.oneof(shaped, value).map((one) => Buffer.from(JSON.stringify(one)));
  const junk = fc.oneof(json, fc.uint8Array({ maxLength: 600, size: "max" }));
  const property = fc.asyncProperty(junk, fc.array(fc.nat()), async (junk, places) => {
    const lines = await read(cut(Buffer.concat([junk, Buffer.from(`\n${user("next")}`)]), places), 300);
    expect(lines.at(-1)).toMatchObject({ type: "user", message: { content: "next" } });
  });
  await fc.assert(property, SEEDED);
});

test.each([
  ["{", "Line 1"],
  ["[]", "not an object"],
  ['{"type":"assistant"}', '"type"'],
  ['{"type":"control_request"}', "request_id"],
  ['{"type":"user","shouldQuery":false}', "shouldQuery"],
  ["[".repeat(200), "limit"],
  [Buffer.from(user("\xff"), "latin1"), "Line 1"],
])("names what is wrong with %s", async (line, cause) => {
  expect(await read([Buffer.from(line)], 100)).toEqual([
    { type: "unreadable", problem: expect.stringContaining(cause), mayBeAnswer: false },
  ]);
});

test.each([
  [{ role: "assistant", content: "a" }, "role"],
  [{ content: 1 }, '"content"'],
  [{ content: [{ type: "document" }] }, "not document"],
  [{ content: [{ type: "image", source: { type: "url", url: "http://127.0.0.1/a.png" } }] }, "base64"],
  [{ content: [{ type: "image", source: { data: "AAAA" } }] }, "cannot be decoded"],
])("refuses the message %j", async (message, cause) => {
  await expect(contentOf(message)).rejects.toThrow(cause);
});
