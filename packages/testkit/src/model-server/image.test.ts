import { expect, test } from "vitest";
import { inspectImage } from "./image.ts";

const riff = "52494646 00000000 57454250";

test.each([
  ["image/png", "89504e470d0a1a0a 0000000d49484452 00000002 0000012c"],
  ["image/gif", "474946383961 2c01 0200"],
  ["image/jpeg", "ffd8 ffe00004aaaa ffc2000b08 0002 012c"],
  ["image/webp", `${riff} 56503820 00000000 0000009d012a 0200 2c01`],
  ["image/webp", `${riff} 5650384c 00000000 2f 01c04a00`],
  ["image/webp", `${riff} 56503858 00000000 00000000 010000 2b0100`],
])("reads the longest side of %s", (mediaType, hex) => {
  expect(inspectImage(Buffer.from(hex.replaceAll(" ", ""), "hex"))).toEqual({ mediaType, longestSide: 300 });
});

test.each(["plain text", "\x89PNG", "\xff\xd8\xff\xe0\x00\x00"])("%j is no image", (content) => {
  expect(inspectImage(Buffer.from(content, "latin1"))).toBeUndefined();
});
