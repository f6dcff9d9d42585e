import * as fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { KeyDecoder } from "./decoder.ts";
import { latinOf } from "./keyboard-layout.ts";
import { MAX_PASTE } from "./keys.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const text = (text) => ({ name: "text", text });
const paste = (text) => ({ name: "paste", text });
const [ENTER, ESCAPE] = [{ name: "enter" }, { name: "escape" }];

/** A number among the reads is a pause, in milliseconds. Neighbouring text is joined. */
function decode(...reads) {
  const keys = [];
  const decoder = new KeyDecoder((key) => {
    if (key.name === "text" && keys.at(-1)?.name === "text") keys.at(-1).text += key.text;
    else keys.push(key);
  });
  for (const read of reads) {
    if (typeof read === "number") vi.advanceTimersByTime(read);
    else decoder.feed(Buffer.from(read));
  }
  vi.runAllTimers();
  return keys;
}

function chunked(input, cuts) {
  const bytes = Buffer.from(input);
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

const NAMED = {
  "\x03": "ctrl+c",
  "\x1f": "ctrl+_",
  "\x7f": "backspace",
  "\x1b\r": "alt+enter",
  "\x1b\x7f": "alt+backspace",
  "\x1bb": "alt+b",
  "\x1bㅠ": "alt+b",
  "\x1b\x1b[D": "alt+left",
  "\x1b[A": "up",
  "\x1bOB": "down",
  "\x1b[1;5C": "ctrl+right",
  "\x1b[3~": "delete",
  "\x1b[5~": "pageup",
  "\x1b[Z": "shift+tab",
  "\x1b[I": "focus",
  "\x1b[O": "blur",
  "\x1b[27u": "escape",
  "\x1b[13;2u": "shift+enter",
  "\x1b[9;2u": "shift+tab",
  "\x1b[57414u": "enter",
  "\x1b[106;5u": "ctrl+j",
  "\x1b[45:95;6u": "ctrl+_",
  "\x1b[99;197u": "ctrl+c",
  "\x1b[99;9u": "super+c",
  "\x1b[106::99;5u": "ctrl+j",
  "\x1b[12618::99;5u": "ctrl+c",
  "\x1b[12618;5u": "ctrl+c",
  "\x1b[1089::99;5u": "ctrl+c",
  "\x1b[1089;5u": "ctrl+c",
  "\x1b[968::99;5u": "ctrl+c",
  "\x1b[27;2;13~": "shift+enter",
  "\x1b[27;5;12618~": "ctrl+c",
};
const REPORTS = [
  "\x1b]11;rgb:1e1e/1e1e/1e1e\x07",
  "\x1b]11;rgb:ff/ff/ff\x1b\\",
  "\x1b[?62;4c",
  "\x1b[?5u",
  "\x1b[7;1R",
];
const KNOWN = [
  ...Object.entries(NAMED).map(([input, name]) => [input, { name }]),
  ...[...REPORTS, "\x1bP>|kitty(0.40)\x1b\\"].map((input) => [input, { name: "report", text: input }]),
  ["\x1b[<0;5;3M", { name: "mouse", mouse: { action: "press", x: 4, y: 2, button: 0 } }],
  ["\x1b[<36;5;3M", { name: "mouse", mouse: { action: "drag", x: 4, y: 2, button: 0, shift: true } }],
  ["\x1b[<2;1;1m", { name: "mouse", mouse: { action: "release", x: 0, y: 0, button: 2 } }],
  ["\x1b[<65;300;1M", { name: "mouse", mouse: { action: "wheeldown", x: 299, y: 0, button: 1 } }],
  ["\x1b[200~줄\r\n\t\x1b[31m😀\x03\r\x1b[201~", paste("줄\n\t😀\n")],
];

describe("keys", () => {
  test.each(KNOWN)("%j", (input, key) => expect(decode(input)).toEqual([key]));

  test.each(["\x1b[15~", "\x1bOP", "\x1b[99;5:3u", "\x1b[57441;2u", "\x1b[<66;1;1M", "\x1b[M !!", "\x1b[99999999u"])(
    "%j types nothing",
    (input) => expect(decode(`a${input}b`)).toEqual([text("ab")]),
  );

  test.each(["ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "йцукенгшщзфывапролдячсмить"])(
    "Ctrl with each of %s is Ctrl with the Latin letter of its key",
    (layout) => {
      for (const [index, letter] of [..."qwertyuiopasdfghjklzxcvbnm"].entries()) {
        const [own, base] = [layout.charCodeAt(index), letter.charCodeAt(0)];
        const keys = decode(`\x1b[${own}::${base};5u`, `\x1b[${own};5u`, `\x1b[27;5;${own}~`);
        expect(keys).toEqual(Array(3).fill(decode(String.fromCharCode(base - 96))[0]));
      }
    },
  );

  test("are the same wherever the reads are cut", async () => {
    const typed = ["값=漢😀", "かな", "👩‍👩‍👧", "한".normalize("NFD"), "[A"].map((input) => [input, text(input)]);
    const pairs = fc.array(fc.tuple(fc.constantFrom(...typed), fc.constantFrom(...KNOWN)));
    const property = fc.property(pairs, fc.array(fc.nat(), { maxLength: 80, size: "max" }), (parts, cuts) => {
      const input = parts.flat().map(([input]) => input);
      expect(decode(...chunked(input.join(""), cuts))).toEqual(parts.flat().map(([, key]) => key));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("Esc is a key once nothing follows it", () => {
    expect(decode("\x1b", 50, "b")).toEqual([ESCAPE, text("b")]);
    expect(decode("\x1b\x1b")).toEqual([ESCAPE, ESCAPE]);
    expect(decode("\x1b\x1b[A")).toEqual([ESCAPE, { name: "up" }]);
    expect(decode("\x1b안녕")).toEqual([ESCAPE, text("안녕")]);
  });

  test("a slow link never types the rest of a sequence", () => {
    expect(decode("\x1b[<64;1", 500, "0;1M")).toMatchObject([{ name: "mouse" }]);
    expect(decode("\x1b", 500, "[<64;10;1M")).toMatchObject([ESCAPE, { name: "mouse" }]);
    expect(decode(`\x1b]52;${"A".repeat(9_000)}`, `${"A".repeat(9_000)}\x1b`, "\\ok").at(-1)).toEqual(text("ok"));
  });

  test("after any bytes at all, nothing typed holds a control character and the keyboard works again", async () => {
    const pieces = fc.constantFrom(
      "\x1b",
      "[",
      "]1",
      "O",
      "P>",
      ";",
      ":",
      "<",
      "200~",
      "201~",
      "u",
      "M",
      "\r",
      "27",
      "설",
    );
    const property = fc.property(
      fc.array(fc.oneof(pieces, fc.uint8Array()), { maxLength: 30, size: "max" }),
      (reads) => {
        const keys = decode(...reads, " ", 5_000, "\x03");
        expect(keys.at(-1)).toEqual({ name: "ctrl+c" });
        for (const key of keys.filter(({ name }) => name !== "report")) {
          expect(key.text ?? "").not.toMatch(/(?![\n\t])\p{Cc}/u);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1_000 });
  });

  test("none follows close", () => {
    const emit = vi.fn();
    const decoder = new KeyDecoder(emit);
    decoder.feed(Buffer.from("a\r"));
    decoder.close();
    vi.runAllTimers();
    expect(emit).not.toHaveBeenCalled();
  });
});

describe("typing and pasting", () => {
  const lines = Array.from({ length: 40 }, (_, index) => `${index}\t줄 😀\r\n`).join("");

  test("a last syllable and Enter in one read are typed", () => {
    expect(decode("고쳐", 200, "줘\r")).toEqual([text("고쳐줘"), ENTER]);
    expect(decode("하나\r", 60, "둘\r")).toEqual([text("하나"), ENTER, text("둘"), ENTER]);
    expect(decode("/cl\t\r")).toEqual([text("/cl"), { name: "tab" }, ENTER]);
  });

  test("an unmarked paste presses no key, wherever the reads are cut", async () => {
    const property = fc.property(fc.array(fc.nat(), { maxLength: 200, size: "max" }), (cuts) => {
      const keys = decode(...chunked(lines, cuts).flatMap((read) => [read, 1]));
      expect(keys.at(-1).name).toBe("paste");
      expect(keys.map((key) => key.text ?? key.name).join("")).toBe(lines.replaceAll("\r", ""));
    });
    await fc.assert(property, { seed: 1 });
  });

  test("an unmarked paste may come a line at a time, and a later Enter is the key", () => {
    expect(decode("a\r", 5, "b\r", 60, "c\r", 300, "\r")).toEqual([paste("a\nb\nc\n"), ENTER]);
  });

  test("a marked paste may pause inside its end mark, or lose it", () => {
    expect(decode("\x1b[200~a\r\x1b", 500, "[201~\r")).toEqual([paste("a\n"), ENTER]);
    expect(decode("\x1b[200~a\rb", 5_000, "\x03")).toEqual([paste("a\nb"), { name: "ctrl+c" }]);
  });

  test("a paste past the limit is refused whole", () => {
    const half = `${"x".repeat(MAX_PASTE / 2)}\r`;
    expect(decode("\x1b[200~", half, half, half, "\x1b[201~ok")).toEqual([{ name: "overflow" }, text("ok")]);
    expect(decode(half, half, half)).toEqual([{ name: "overflow" }]);
  });
});

test.each([
  ["ㅛ", "y"],
  ["칟ㅁㄱ", "clear"],
  ["ㅡㅐㅇ디".normalize("NFD"), "model"],
  ["쉈 ㅘㅄ", "tnjT hkqt"],
  ["сдуфк Н", "clear Y"],
  ["／ｈｅｌｐ１", "/help1"],
  ["漢 é😀", "漢 é😀"],
])("on a Latin layout, the keys of %j give %j", (typed, latin) => expect(latinOf(typed)).toBe(latin));
