/** Nobody can have read a question sooner than this. */
const OPENING_MS = 250;
const TYPING_PAUSE_MS = 1_000;

/** Waits for a pause in typing, so that keys meant for a draft cannot answer a question. */
export class TypingPause {
  #typedAt = Number.NEGATIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;

  noteTyping(): void {
    this.#typedAt = performance.now();
  }

  /** Replaces any earlier wait. */
  wait(open: () => void): void {
    this.cancel();
    this.#timer = setTimeout(open, Math.max(OPENING_MS, this.#typedAt + TYPING_PAUSE_MS - performance.now()));
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}
