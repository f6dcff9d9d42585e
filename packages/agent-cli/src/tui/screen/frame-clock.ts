/** Decides when to draw. It holds a timer only while a frame is owed. */
export class FrameClock {
  readonly #draw: () => void;
  #cancel: (() => void) | undefined;
  #dueAt = Infinity;
  #isHeld = false;

  constructor(draw: () => void) {
    this.#draw = draw;
  }

  /** Asks for a frame within this time. Requests that come together, such as the keys of one read, share one. */
  within(ms: number): void {
    const dueAt = performance.now() + ms;
    if (this.#isHeld || dueAt >= this.#dueAt) return;
    this.stop();
    this.#dueAt = dueAt;
    const draw = (): void => {
      this.stop();
      this.#draw();
    };
    if (ms === 0) {
      const immediate = setImmediate(draw);
      this.#cancel = () => clearImmediate(immediate);
    } else {
      const timeout = setTimeout(draw, ms);
      this.#cancel = () => clearTimeout(timeout);
    }
  }

  /** Draws nothing for this long, then a frame. */
  holdFor(ms: number): void {
    this.stop();
    this.within(ms);
    this.#isHeld = true;
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
    this.#dueAt = Infinity;
    this.#isHeld = false;
  }
}
