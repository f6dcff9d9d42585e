const SHRINK_MS = 500;

/** Drops the engine's caches and compiled code, which it does at its next pause, and then all garbage. */
export function giveMemoryBack(): void {
  globalThis.Bun?.shrink();
  setTimeout(() => globalThis.Bun?.gc(true), SHRINK_MS);
}
