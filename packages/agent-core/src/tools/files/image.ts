import type { ImageBlock } from "../../model/messages.ts";
import { messageOf } from "../../model/text.ts";
import { resizeImage } from "./image.bun.ts";
import { type ImageType, imageSizeOf, imageTypeOf, type Size } from "./image-header.ts";

// What every provider accepts, however many images a request holds. An image cannot be changed once it is sent.
const MAX_SIDE = 2000;
const MAX_BASE64_LENGTH = 4_500_000;

export interface LoadedImage {
  block: ImageBlock;
  /** Such as "800x600 image". */
  description: string;
}

interface Picture extends Size {
  bytes: Buffer;
  type: ImageType;
}

/** Checks an image by its content, and shrinks it to what a model accepts. Throws when it cannot. */
export async function loadImage(bytes: Uint8Array): Promise<LoadedImage> {
  let original: Picture;
  let sent: Picture;
  try {
    original = pictureOf(Buffer.from(bytes));
    sent = await fitted(original);
  } catch (error) {
    throw new Error(`The image cannot be decoded: ${messageOf(error)}`);
  }
  const size = `${original.width}x${original.height}`;
  if (!fits(sent)) {
    throw new Error(`The ${size} image is over ${MAX_SIDE} pixels a side or 4.5 MB as base64. Make a smaller copy.`);
  }
  return {
    block: { type: "image", mediaType: sent.type, data: sent.bytes.toString("base64") },
    description: `${size} image${sent === original ? "" : `, shown at ${sent.width}x${sent.height}`}`,
  };
}

async function fitted(original: Picture): Promise<Picture> {
  if (fits(original)) {
    // A damaged image would make the provider reject every later request.
    await resizeImage(original.bytes, 8, "png");
    return original;
  }
  // PNG keeps a screenshot's text sharp and its transparency; JPEG is for what stays too heavy.
  if (original.type !== "image/jpeg") {
    const lossless = pictureOf(await resizeImage(original.bytes, MAX_SIDE, "png"));
    if (fits(lossless)) return lossless;
  }
  return pictureOf(await resizeImage(original.bytes, MAX_SIDE, "jpeg"));
}

function pictureOf(bytes: Buffer): Picture {
  const type = imageTypeOf(bytes);
  if (!type) throw new Error("it is not a PNG, JPEG, GIF or WebP.");
  return { bytes, type, ...imageSizeOf(bytes, type) };
}

function fits({ bytes, width, height }: Picture): boolean {
  return Math.max(width, height) <= MAX_SIDE && Math.ceil(bytes.length / 3) * 4 <= MAX_BASE64_LENGTH;
}
