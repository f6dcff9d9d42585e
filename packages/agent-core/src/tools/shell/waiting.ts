import { LONGEST_TIMER_MS } from "../../model/timers.ts";

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_TIMEOUT_MS = 600_000;

/** The time to allow: what was asked for, or else the default, within the cap. */
export function timeoutFor(requested: number | undefined, env: Record<string, string>): number {
  const fallback = milliseconds(env, "BASH_DEFAULT_TIMEOUT_MS") ?? DEFAULT_TIMEOUT_MS;
  const cap = milliseconds(env, "BASH_MAX_TIMEOUT_MS") ?? Math.max(MAX_TIMEOUT_MS, fallback);
  return Math.min(requested || fallback, cap, LONGEST_TIMER_MS);
}

function milliseconds(env: Record<string, string>, name: string): number | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (Number(text) > 0) return Number(text);
  throw new Error(`${name} must be a positive number of milliseconds, not ${JSON.stringify(text)}.`);
}

export type WaitResult = "ended" | "timeout" | "aborted";

export function waitFor(ended: Promise<unknown>, timeoutMs: number, signal: AbortSignal): Promise<WaitResult> {
  return new Promise((resolve) => {
    const settle = (result: WaitResult): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      resolve(result);
    };
    const abort = (): void => settle("aborted");
    const timer = setTimeout(() => settle("timeout"), timeoutMs);
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    void ended.then(() => settle("ended"));
  });
}
