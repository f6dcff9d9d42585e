import type { Heap } from "./heap.bun.ts";

const FRAMES = 50;
/** Going through a larger heap would hold up the next key for long enough to be felt. */
const MAX_PAUSED_BYTES = 80e6;

/**
 * Left alone, the engine lets the garbage of frames and requests grow larger than all that is in use. This collects it
 * sooner, just after a frame, when a key is least likely to be waiting. It has no timer, so an idle screen costs nothing.
 */
export class Collector {
  readonly #heap: Heap;
  /** Since all garbage was last collected. */
  #frames = 0;
  #wasBusy = false;

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  afterFrame(isBusy: boolean): void {
    const hasTurnEnded = this.#wasBusy && !isBusy;
    this.#wasBusy = isBusy;
    this.#frames++;
    if (hasTurnEnded && this.#frames >= FRAMES && this.#heap.usedBytes() <= MAX_PAUSED_BYTES) {
      this.#frames = 0;
      this.#heap.collectAll();
    } else if (this.#frames % FRAMES === 0) this.#heap.collectSoon();
  }
}
