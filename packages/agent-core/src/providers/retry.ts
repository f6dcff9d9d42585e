import type { Failure } from "./failure.ts";

const LONGEST_BACKOFF_MS = 30_000;
/** Asked to wait longer than this, haru gives up and says when to come back. */
const LONGEST_WAIT_MS = 300_000;

const ATTEMPTS: Partial<Record<Failure["kind"], number>> = {
  rate_limit: Infinity,
  server: Infinity,
  network: Infinity,
  timeout: 3,
};

/** How many attempts a failure like this one deserves in all. */
export function attemptsFor({ kind, facts }: Failure, maxAttempts: number): number {
  if ((facts.retryAfterMs ?? 0) > LONGEST_WAIT_MS) return 1;
  return Math.min(maxAttempts, facts.attempts ?? ATTEMPTS[kind] ?? 1);
}

/** What the server asked for, or else a doubling delay less up to a quarter of jitter. */
export function delayAfter(failure: Failure, attempt: number, firstDelayMs: number): number {
  const backoff = Math.min(LONGEST_BACKOFF_MS, firstDelayMs * 2 ** (attempt - 1));
  return Math.round(failure.facts.retryAfterMs ?? backoff * (1 - Math.random() / 4));
}

/** Ends early if `signal` aborts. */
export function wait(delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, delayMs);
    signal.addEventListener("abort", end);
    if (signal.aborted) end();

    function end(): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    }
  });
}
