import { hash } from "node:crypto";
import { join } from "node:path";
import { readJsonFile, withLock } from "@haru/agent-sdk";
import * as z from "zod";
import { writePrivate } from "../files/disk.ts";
import { lockFor } from "../files/locks.ts";
import { jsonObject } from "../schemas.ts";
import type { Step } from "./definition.ts";

const MAX_RESULT_CHARACTERS = 200_000;

const stepSchema = z.object({
  id: z.string(),
  /** Of its skill and its arguments as the file had them. */
  digest: z.string(),
  hasSideEffect: z.boolean(),
  /** `unknown` is written before a side effect starts. `passed`: the user chose to go on without it. */
  status: z.enum(["ok", "skipped", "error", "denied", "unknown", "passed"]),
  /** Absent if it was too large to keep. */
  result: z.object({ title: z.string(), summary: z.string(), data: jsonObject }).optional(),
});
const runSchema = z.object({
  version: z.literal(1),
  started: z.string(),
  /** `running` outlives a process that was killed. */
  status: z.enum(["running", "ok", "partial", "failed", "unknown"]),
  args: jsonObject,
  steps: z.array(stepSchema),
  /** `/forget` has erased its arguments and results. */
  isForgotten: z.boolean().optional(),
});

export type StepRecord = z.infer<typeof stepSchema>;
export type RunRecord = z.infer<typeof runSchema>;

export function isFinished({ status }: RunRecord): boolean {
  return status === "ok" || status === "partial";
}

export function digestOf({ skill, args }: Step): string {
  const sorted = Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1));
  return hash("sha256", JSON.stringify([skill, sorted]).normalize(), "base64url");
}

export function readRun(haruHome: string, name: string): Promise<RunRecord | undefined> {
  return readJsonFile<RunRecord | undefined>({
    path: pathOf(haruHome, name),
    empty: undefined,
    schema: async () => runSchema,
  });
}

/** Only a run that may be resumed keeps its arguments and results. */
export function saveRun(haruHome: string, name: string, run: RunRecord): Promise<void> {
  const isKept = ({ result }: StepRecord): boolean =>
    !isFinished(run) && JSON.stringify(result ?? null).length <= MAX_RESULT_CHARACTERS;
  const steps = run.steps.map((step) => (isKept(step) ? step : { ...step, result: undefined }));
  const saved = { ...run, args: isFinished(run) ? {} : run.args, steps };
  return writePrivate(pathOf(haruHome, name), `${JSON.stringify(saved)}\n`);
}

/** It does not wait for another run: doing the same work straight after it is seldom what was meant. */
export async function alone<T>(haruHome: string, name: string, busy: Error, work: () => Promise<T>): Promise<T> {
  return withLock(await lockFor(haruHome, `workflow ${name}`), work, AbortSignal.abort(busy));
}

function pathOf(haruHome: string, name: string): string {
  return join(haruHome, "workflow-runs", `${name.toLowerCase()}.json`);
}
