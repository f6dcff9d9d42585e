import { isUtf8 } from "node:buffer";
import type { Iconv } from "iconv-lite";

/** How one file's bytes stand for text. Neither `decode` nor `encode` adds or removes a BOM. */
export interface TextCodec {
  /** A WHATWG label, which iconv-lite and ripgrep both know. There, `euc-kr` covers all of CP949. */
  name: string;
  /** How many bytes of the file are its BOM. */
  bomLength: number;
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
  /** Decodes consecutive chunks, which may split a character. No chunk means the end. */
  decoder(): (chunk?: Uint8Array) => string;
}

const SAMPLE_BYTES = 8192;

/** The text of a file in any supported encoding, without its BOM. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const codec = await detectCodec(bytes);
  return codec.decode(bytes.subarray(codec.bomLength));
}

/** Bytes from a server: by their BOM, else by the first header or tag that names a known encoding, else by a guess. */
export async function decodeDeclared(bytes: Uint8Array, declarations: string[]): Promise<string> {
  const hasBom = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.test(latin1(bytes.subarray(0, 3)));
  const decoder = hasBom ? undefined : declarations.map(decoderNamedIn).find(Boolean);
  if (!decoder) return decodeText(bytes);
  // Node's decoder lacks the syllables that CP949 added.
  if (decoder.encoding === "euc-kr") return (await import("iconv-lite")).default.decode(bytes, "cp949");
  return decoder.decode(bytes);
}

function decoderNamedIn(text: string): InstanceType<typeof TextDecoder> | undefined {
  const label = /(?:charset|encoding) ?= ?["']?([\w:.-]+)/i.exec(text)?.[1];
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}

export function isBinary(bytes: Uint8Array, codec: TextCodec): boolean {
  return codec.decode(bytes.subarray(0, SAMPLE_BYTES)).includes("\0");
}

export async function detectCodec(bytes: Uint8Array): Promise<TextCodec> {
  const start = latin1(bytes.subarray(0, 8));
  if (start.startsWith("\xef\xbb\xbf")) return unicodeCodec("utf-8", 3);
  if (start.startsWith("\xff\xfe")) return unicodeCodec("utf-16le", 2);
  if (start.startsWith("\xfe\xff")) return unicodeCodec("utf-16be", 2);
  if (/^([\t\n\r -~]\0){4}/.test(start)) return unicodeCodec("utf-16le", 0);
  if (/^(\0[\t\n\r -~]){4}/.test(start)) return unicodeCodec("utf-16be", 0);

  const utf8 = unicodeCodec("utf-8", 0);
  if (isUtf8(bytes) || isBinary(bytes, utf8)) return utf8;
  const sample = nonAsciiLines(bytes);
  const asUtf8 = utf8.decode(sample);
  const hasOnlyStrayBytes = count(asUtf8, /\ufffd/g) <= count(asUtf8, /[^\p{ASCII}\ufffd]/gu);
  if (hasOnlyStrayBytes) return utf8;

  const [{ default: iconv }, { guessEncoding }] = await Promise.all([
    import("iconv-lite"),
    import("./guess-encoding.ts"),
  ]);
  return legacyCodec(iconv, guessEncoding(sample));
}

function unicodeCodec(name: "utf-8" | "utf-16le" | "utf-16be", bomLength: number): TextCodec {
  const whole = new TextDecoder(name, { ignoreBOM: true });
  return {
    name,
    bomLength,
    decode: (bytes) => whole.decode(bytes),
    encode(text) {
      const bytes = Buffer.from(text, name === "utf-8" ? "utf8" : "utf16le");
      return name === "utf-16be" ? bytes.swap16() : bytes;
    },
    decoder() {
      const decoder = new TextDecoder(name, { ignoreBOM: true });
      return (chunk) => decoder.decode(chunk, { stream: chunk !== undefined });
    },
  };
}

function legacyCodec(iconv: Iconv, name: string): TextCodec {
  return {
    name,
    bomLength: 0,
    decode: (bytes) => iconv.decode(bytes, name),
    encode: (text) => iconv.encode(text, name),
    decoder() {
      const decoder = iconv.getDecoder(name);
      return (chunk) => (chunk ? decoder.write(chunk) : decoder.end()) ?? "";
    },
  };
}

/** Source code is mostly ASCII, which says nothing about its encoding. */
function nonAsciiLines(bytes: Uint8Array): Uint8Array {
  let sample = "";
  for (const [line] of latin1(bytes).matchAll(/[^\r\n]+/g)) {
    if (/[\x80-\xff]/.test(line)) sample += `${line}\n`;
    if (sample.length > 8 * SAMPLE_BYTES) break;
  }
  return Buffer.from(sample, "latin1");
}

function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
