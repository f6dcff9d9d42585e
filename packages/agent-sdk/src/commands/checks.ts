import { counted, messageOf, unlessAborted } from "@haru/agent-core";
import type { OutputBlock } from "./command.ts";

export type Diagnosis = [verdict: keyof typeof MARKS, text: string];
/** By name. A check that throws has failed. */
export type Checks = Record<string, (signal: AbortSignal) => Promise<Diagnosis[]> | Diagnosis[]>;

const MARKS = { ok: "✓", warning: "!", failed: "✗" };
const LIMIT_MS = 35_000;

/** Runs them all at once. One that outlasts the limit has failed, whether or not it heeds its signal. */
export async function runChecks(
  checks: Checks,
  stopped: AbortSignal,
  limitMs: number = LIMIT_MS,
): Promise<{ blocks: OutputBlock[]; problems: number }> {
  const results = await Promise.all(
    Object.entries(checks).map(async ([name, check]) => {
      const late = new AbortController();
      const seconds = counted(Math.ceil(limitMs / 1000), "second");
      const timer = setTimeout(() => late.abort(new Error(`It gave no answer in ${seconds}.`)), limitMs);
      const signal = AbortSignal.any([stopped, late.signal]);
      const findings = await unlessAborted(Promise.resolve(signal).then(check), signal)
        .catch((error: unknown): Diagnosis[] => [["failed", messageOf(error)]])
        .finally(() => clearTimeout(timer));
      return findings.map(([verdict, text]) => [MARKS[verdict], name, text]);
    }),
  );
  stopped.throwIfAborted();
  const rows = results.flat();
  const count = (mark: string): number => rows.filter((row) => row[0] === mark).length;
  const [problems, warnings] = [count(MARKS.failed), count(MARKS.warning)];
  const text =
    problems + warnings === 0 ? "All is well." : `${counted(problems, "problem")}, ${counted(warnings, "warning")}.`;
  return {
    blocks: [
      { type: "table", rows },
      { type: "text", text },
    ],
    problems,
  };
}
