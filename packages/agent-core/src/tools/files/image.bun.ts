/** Decodes the whole image, so it throws on a damaged one, and encodes it to fit a square of `side` pixels. */
export function resizeImage(bytes: Uint8Array, side: number, format: "png" | "jpeg"): Promise<Buffer> {
  return new Bun.Image(bytes).resize(side, side, { fit: "inside", withoutEnlargement: true })[format]().buffer();
}
