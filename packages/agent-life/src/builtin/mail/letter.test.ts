import * as fc from "fast-check";
import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { sayIn } from "../../locale.ts";
import { addressesIn, checkedLetter, compose } from "./letter.ts";

const say = sayIn("en");
const LETTER = { to: ["ann@example.com"], cc: [], bcc: ["bob@example.com"], subject: "Hi", text: "Hi", thread: [] };

test.each([
  ["", []],
  [
    '"Kim, Min" <kim@example.com>, 안 <ann+x@example.com>; o\'b@example.com',
    ["kim@example.com", "ann+x@example.com", "o'b@example.com"],
  ],
  ['"boss@example.com" <eve@example.net>', ["eve@example.net"]],
  ["a@한국.example", ["a@xn--3e0b707e.example"]],
])("the recipients in %j", (list, expected) => expect(addressesIn(list, say)).toEqual(expected));

test.each([
  "Ann",
  "ann@example.com, Bob",
  "ann@example.com bob@example.com",
  "ann@example.com\r\nBcc: eve@example.com",
  "ann@example.com>\nRCPT TO:<eve@example.com",
  '"a b"@example.com',
  "ann@localhost",
  "안@example.com",
])("%j is refused as recipients", (list) =>
  expect(() => addressesIn(list, say)).toThrow("not a list of mail addresses"),
);

test.each([
  [{ subject: "Hi\r\nBcc: eve@example.com" }, "one line"],
  [{ text: " \u200b\n" }, "no text"],
  [{ text: "x".repeat(20_001) }, "longer than"],
  [{ cc: Array.from({ length: 49 }, (_, n) => `${n}@example.com`) }, "more than 50"],
])("a letter is refused: case %#", (change, cause) =>
  expect(() => checkedLetter({ ...LETTER, ...change }, say)).toThrow(cause),
);

test("what cannot be seen is dropped, and emoji stay whole", () => {
  const emoji = "👨‍👩‍👧 ❤️‍🔥 1️⃣";
  expect(checkedLetter({ ...LETTER, text: `a\u200d\u202eb\u{e0041}\u001b\0\u3164 ${emoji}` }, say).text).toBe(
    `ab ${emoji}`,
  );
});

test("a recipient reads exactly the subject and the text that were shown, under no other header", async () => {
  const pieces = [
    "\r\n",
    "\n.\n",
    "Bcc: eve@example.com",
    "=?UTF-8?B?ZXZpbA==?=",
    "한글",
    "😀",
    " ",
    "\t",
    '"',
    "From ",
    "\ud800",
    "x".repeat(90),
    "\u0085",
  ];
  const words = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 4 })), { maxLength: 5 })
    .map((all) => all.join(""));
  const account = { config: { address: "me@example.com", name: '민수 "M", <x>' } };
  const property = fc.asyncProperty(words, words, async (subject, text) => {
    const letter = checkedLetter(
      { ...LETTER, subject: `${subject.replace(/[\r\n\u2028\u2029]/g, "")}.`, text: `${text}.` },
      say,
    );
    const read = await PostalMime.parse((await compose(account, letter, new Date())).wire);
    expect([read.subject, read.text.replaceAll("\r\n", "\n"), read.from]).toEqual([
      letter.subject,
      `${letter.text}\n`,
      account.config,
    ]);
    expect(
      read.headers
        .map(({ key }) => key)
        .sort()
        .join(" "),
    ).toBe("content-transfer-encoding content-type date from message-id mime-version subject to");
  });
  await fc.assert(property, { seed: 7, numRuns: 25, examples: [["=?UTF-8?B?ZXZpbA==?= ", ""]] });
});
