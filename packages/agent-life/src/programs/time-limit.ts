const LONGEST_TIMEOUT_MS = 24 * 3_600_000;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Seconds, or a time such as `90s` or `5m`, in milliseconds. Undefined if it is neither, or is over a day. */
export function durationOf(text: string): number | undefined {
  const [, amount, unit = "s"] = /^([\d.]+)\s*(ms|s|m|h)?$/.exec(text.toLowerCase()) ?? [];
  const ms = Math.round(Number(amount) * (UNIT_MS[unit] ?? 0));
  return ms > 0 && ms <= LONGEST_TIMEOUT_MS ? ms : undefined;
}

/** Aborts after so much running time. The clock stops while another skill runs, which may be waiting for the user. */
export class TimeLimit {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  #leftMs: number;
  #since = 0;
  #pauses = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(ms: number) {
    this.#leftMs = ms;
    this.#resume();
  }

  async pausedFor<T>(work: () => Promise<T>): Promise<T> {
    if (this.#pauses++ === 0) {
      clearTimeout(this.#timer);
      this.#leftMs -= performance.now() - this.#since;
    }
    try {
      return await work();
    } finally {
      if (--this.#pauses === 0 && !this.signal.aborted) this.#resume();
    }
  }

  /** Also ends whatever the skill left waiting. */
  end(): void {
    clearTimeout(this.#timer);
    this.#controller.abort(new Error("The skill's run is over."));
  }

  #resume(): void {
    this.#since = performance.now();
    this.#timer = setTimeout(() => this.end(), Math.max(0, this.#leftMs));
  }
}
