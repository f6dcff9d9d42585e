/** A long run that never idles would otherwise let its garbage grow to several times what it holds. */
export function collectGarbage(): void {
  globalThis.Bun?.gc(true);
}
