import { FUZZ_TIMEOUT, fuzz } from "@haru/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { KeyDecoder } from "./decoder.ts";

const samples = [
  "hello 안녕 😀\r\x7f\x1b[A\x1b[1;5C\x1bOP\x1bb\x1b[3~\x03",
  "\x1b[200~one\r\ntwo\t\x1b[201~\r\x1b[I\x1b[O",
  "\x1b[13;2u\x1b[97:65;6:1;65u\x1b[27;5;13~\x1b[12615::97;5u\x1b[57414u",
  "\x1b[<64;10;1M\x1b[M !!\x1b]11;rgb:0000/0000/0000\x1b\\\x1bP>|kitty\x1b\\\x1b[?62;4c\x1b[12;40R",
];
const words = [
  ..."\x1b\r\t\x07;:[]<?~uM\x9b",
  "\x1b[",
  "\x1b]1",
  "\x1b[200~",
  "\x1b[201~",
  "0",
  "55296",
  "1114112",
  "\x1b\\",
];

afterEach(() => vi.useRealTimers());

test("whatever a terminal sends, in whatever pieces, the keyboard works afterwards", {
  timeout: FUZZ_TIMEOUT,
}, async () => {
  vi.useFakeTimers();
  const read = (input, dice) => {
    let last: unknown;
    const decoder = new KeyDecoder((key) => {
      last = key;
    });
    const bytes = Buffer.from(input);
    for (let at = 0, size = 0; at < bytes.length; at += size) {
      size = 1 + dice.below(bytes.length);
      decoder.feed(bytes.subarray(at, at + size));
      vi.advanceTimersByTime(dice.pick([0, 0, 20, 2000]));
    }
    vi.runAllTimers();
    decoder.feed(Buffer.from("\x03"));
    expect(last).toEqual({ name: "ctrl+c" });
  };
  await fuzz({ samples, words, runs: 500, read });
});
