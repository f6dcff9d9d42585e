export interface ImageFacts {
  mediaType: string;
  longestSide: number;
}

/** Reads an image's header. Undefined for anything but a whole PNG, GIF, JPEG or WebP header. */
export function inspectImage(bytes: Buffer): ImageFacts | undefined {
  const start = bytes.toString("latin1", 0, 16);
  const facts = (mediaType: string, ...sides: number[]): ImageFacts => ({ mediaType, longestSide: Math.max(...sides) });
  try {
    if (start.startsWith("\x89PNG")) return facts("image/png", bytes.readUInt32BE(16), bytes.readUInt32BE(20));
    if (start.startsWith("GIF8")) return facts("image/gif", bytes.readUInt16LE(6), bytes.readUInt16LE(8));
    if (start.startsWith("\xff\xd8")) return facts("image/jpeg", ...jpegSides(bytes));
    if (start.startsWith("WEBP", 8)) return facts("image/webp", ...webpSides(bytes, start.slice(12)));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return undefined;
}

/** The baseline, extended and progressive frame headers. */
const JPEG_FRAME_MARKERS = [0xffc0, 0xffc1, 0xffc2];

function jpegSides(bytes: Buffer): number[] {
  let offset = 2;
  while (!JPEG_FRAME_MARKERS.includes(bytes.readUInt16BE(offset))) offset += 2 + bytes.readUInt16BE(offset + 2);
  return [bytes.readUInt16BE(offset + 5), bytes.readUInt16BE(offset + 7)];
}

function webpSides(bytes: Buffer, format: string): number[] {
  if (format === "VP8X") return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1];
  if (format === "VP8L") return [0, 14].map((shift) => ((bytes.readUInt32LE(21) >>> shift) & 0x3fff) + 1);
  return [26, 28].map((offset) => bytes.readUInt16LE(offset) & 0x3fff);
}
