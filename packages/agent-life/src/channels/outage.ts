import { setTimeout as sleep } from "node:timers/promises";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;

/** Ends early, without a throw, when `signal` aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => {});
}

/** Spaces out the attempts to reach a service. A night without a network is one line in the log. */
export class Outage {
  readonly #log: (line: string) => void;
  readonly #causes = new Set<string>();
  #failures = 0;

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  async wait(cause: string, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    if (!this.#causes.has(cause)) this.#log(`${cause} Trying again.`);
    this.#causes.add(cause);
    const longest = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    await pause((longest * (1 + Math.random())) / 2, signal);
  }

  end(title: string): void {
    if (this.#failures > 0) this.#log(`${title} is working again.`);
    this.#failures = 0;
    this.#causes.clear();
  }
}
