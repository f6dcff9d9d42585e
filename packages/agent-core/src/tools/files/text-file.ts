import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { detectCodec, isBinary, type TextCodec } from "./text-codec.ts";

/** The largest file that is held in memory whole, and so the largest that Edit and Write accept. */
export const MAX_TEXT_BYTES = 10 * 2 ** 20;

export interface TextFile {
  bytes: Uint8Array;
  codec: TextCodec;
  /** The decoded bytes after the BOM, line endings as they are. */
  raw: string;
  /** What ends a line. */
  lineBreak: "\n" | "\r";
  /** The text as the model sees it: every line ends in LF. */
  text: string;
}

/** Replaces `start` to `end` of a file's `text`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The whole file, or one byte more than `MAX_TEXT_BYTES` of it. */
export function readHead(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: MAX_TEXT_BYTES }));
}

/** The codec of the file that begins with `head`. Undefined for a binary file. */
export async function textCodecOf(head: Buffer): Promise<TextCodec | undefined> {
  // Half a character at the end of a cut head would look like a stray byte.
  const end = head.length > MAX_TEXT_BYTES ? head.lastIndexOf("\n") + 1 : 0;
  const codec = await detectCodec(end > 0 ? head.subarray(0, end) : head);
  return isBinary(head, codec) ? undefined : codec;
}

export function textFileOf(bytes: Uint8Array, codec: TextCodec): TextFile {
  const raw = codec.decode(bytes.subarray(codec.bomLength));
  const lineBreak = lineBreakOf(raw);
  return { bytes, codec, raw, lineBreak, text: raw.replaceAll(lineBreak === "\r" ? "\r" : "\r\n", "\n") };
}

/** A lone CR ends a line only in a file with no LF; elsewhere it is content, as in a progress bar. */
export function lineBreakOf(raw: string): "\n" | "\r" {
  return raw.includes("\r") && !raw.includes("\n") ? "\r" : "\n";
}

/** The file with `splices`, which are in order, applied. Every byte outside them is copied, never re-encoded. */
export function spliceFile(file: TextFile, splices: Splice[]): TextFile {
  const { bytes, codec, raw } = file;
  const rawOffset = rawOffsets(file);
  const byteOffset = byteOffsets(file);
  const parts: Uint8Array[] = [];
  let expected = "";
  let copiedRaw = 0;
  let copiedBytes = 0;
  for (const splice of splices) {
    const [start, end] = [rawOffset(splice.start), rawOffset(splice.end)];
    const text = splice.text.includes("\n") ? splice.text.replaceAll("\n", endingAt(file, start)) : splice.text;
    if (text.includes("\ufffd") && raw.slice(start, end).includes("\ufffd")) {
      throw new Error(`\ufffd stands for bytes that are not valid ${codec.name}. Edit the text on each side of it.`);
    }
    parts.push(bytes.subarray(copiedBytes, byteOffset(start)), encodeExactly(codec, text));
    expected += raw.slice(copiedRaw, start) + text;
    copiedRaw = end;
    copiedBytes = byteOffset(end);
  }
  const result = textFileOf(Buffer.concat([...parts, bytes.subarray(copiedBytes)]), codec);
  if (result.raw !== expected + raw.slice(copiedRaw)) {
    throw new Error(`This change would join bytes that are not valid ${codec.name} to their neighbours.`);
  }
  return result;
}

export function encodeExactly(codec: TextCodec, text: string): Uint8Array {
  const bytes = codec.encode(text);
  if (codec.decode(bytes) === text) return bytes;
  const lost = [...text].find((character) => codec.decode(codec.encode(character)) !== character);
  throw new Error(
    `The file's encoding, ${codec.name}, cannot hold ${JSON.stringify(lost ?? text)}, so nothing was written. ` +
      "Use other characters, or ask whether to convert the file.",
  );
}

/** The ending of the line at `offset`, or of the line before when that one has none. */
function endingAt({ raw, lineBreak }: TextFile, offset: number): string {
  if (lineBreak === "\r") return "\r";
  const next = raw.indexOf("\n", offset);
  return raw[(next < 0 ? raw.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

/** Maps rising offsets in `text` to offsets in `raw`. */
function rawOffsets({ raw }: TextFile): (offset: number) => number {
  let dropped = 0;
  let next = raw.indexOf("\r\n");
  return (offset) => {
    while (next >= 0 && next < offset + dropped) {
      dropped++;
      next = raw.indexOf("\r\n", next + 2);
    }
    return offset + dropped;
  };
}

/** Maps rising offsets in `raw` to offsets in `bytes`. */
function byteOffsets({ bytes, codec, raw, lineBreak }: TextFile): (offset: number) => number {
  if (codec.name.startsWith("utf-16")) return (offset) => codec.bomLength + 2 * offset;
  let rawAt = 0;
  let byteAt = codec.bomLength;
  let lineEnd = raw.indexOf(lineBreak);
  return (offset) => {
    // A line break is never part of a longer character, so whole lines can be skipped on both sides.
    while (lineEnd >= 0 && lineEnd < offset) {
      rawAt = lineEnd + 1;
      byteAt = bytes.indexOf(lineBreak.charCodeAt(0), byteAt) + 1;
      lineEnd = raw.indexOf(lineBreak, rawAt);
    }
    while (rawAt < offset) {
      const character = String.fromCodePoint(raw.codePointAt(rawAt) ?? 0);
      byteAt += character < "\x80" ? 1 : storedLength(codec, bytes.subarray(byteAt, byteAt + 4), character);
      rawAt += character.length;
    }
    return byteAt;
  };
}

/** Measured by decoding: a stray byte, or a character that has two codes, does not encode back to its bytes. */
function storedLength(codec: TextCodec, bytes: Uint8Array, character: string): number {
  let length = bytes.length;
  while (length > 1 && codec.decode(bytes.subarray(0, length)) !== character) length--;
  return length;
}
