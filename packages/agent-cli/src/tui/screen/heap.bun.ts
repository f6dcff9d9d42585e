export interface Heap {
  usedBytes(): number;
  /** Starts a collection beside the program. The engine mostly looks only at what is new. */
  collectSoon(): void;
  /** Stops the program until all garbage is gone. */
  collectAll(): void;
}

/** Node has no collector to call, so there it is left to itself. */
export const HEAP: Heap = {
  usedBytes: () => process.memoryUsage().heapUsed,
  collectSoon: () => globalThis.Bun?.gc(false),
  collectAll: () => globalThis.Bun?.gc(true),
};
