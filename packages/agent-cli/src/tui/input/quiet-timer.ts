/** Runs something once the input has been quiet for a while. */
export class QuietTimer {
  #timeout: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;

  /** Replaces any earlier wait. */
  start(ms: number, run: () => void): void {
    this.cancel();
    // A busy process runs its timers before it reads, so input that is already waiting gets one more turn.
    this.#timeout = setTimeout(() => {
      this.#immediate = setImmediate(run);
    }, ms);
  }

  cancel(): void {
    clearTimeout(this.#timeout);
    clearImmediate(this.#immediate);
  }
}
