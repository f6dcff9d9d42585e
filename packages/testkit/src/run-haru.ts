import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Scratch } from "./scratch.ts";

export const HARU = fileURLToPath(new URL("../../../dist/haru", import.meta.url));

export interface RunOptions {
  /** Added to the scratch environment. Nothing is inherited. */
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the built executable in the scratch project, with its stdin left open. */
export function spawnHaru(scratch: Scratch, args: string[], options: RunOptions = {}): ChildProcessWithoutNullStreams {
  return spawn(HARU, args, { cwd: scratch.project, env: { ...scratch.env, ...options.env } });
}

export async function finished(child: ChildProcessWithoutNullStreams): Promise<Finished> {
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: child.exitCode, stdout, stderr };
}

export function runHaru(scratch: Scratch, args: string[], options: RunOptions = {}): Promise<Finished> {
  const child = spawnHaru(scratch, args, options);
  // haru may exit without reading its input.
  child.stdin.on("error", () => {}).end(options.stdin);
  return finished(child);
}
