import { constants } from "node:os";

const EXIT_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Calls `handler` with the shell's exit code for the signal. Returns a function that stops listening. */
export function onExitSignal(handler: (exitCode: number) => void): () => void {
  const listener = (signal: (typeof EXIT_SIGNALS)[number]): void => handler(128 + constants.signals[signal]);
  for (const signal of EXIT_SIGNALS) process.on(signal, listener);
  return () => {
    for (const signal of EXIT_SIGNALS) process.off(signal, listener);
  };
}
