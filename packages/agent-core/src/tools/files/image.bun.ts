/** Decodes the whole image, so it throws on a damaged one, and encodes it to fit a square of `side` pixels. */
export async function resizeImage(bytes: Uint8Array, side: number, format: "png" | "jpeg"): Promise<Buffer> {
  const fitting = { fit: "inside", withoutEnlargement: true } as const;
  if (process.versions.bun) return new Bun.Image(bytes).resize(side, side, fitting)[format]().buffer();
  const { default: sharp } = await import("sharp");
  return sharp(bytes, { autoOrient: true, failOn: "error" }).resize(side, side, fitting)[format]().toBuffer();
}
