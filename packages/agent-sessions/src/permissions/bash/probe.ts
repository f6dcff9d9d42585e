import { execFile } from "node:child_process";

const TIMEOUT_MS = 3000;
const MAX_OUTPUT = 32 * 1024 * 1024;

export interface Probed {
  /** The output, split at each NUL. */
  records: string[];
  /** `failed` is the program's own answer, or its absence. `cut` means that it was stopped, so nothing is known. */
  end: "ok" | "failed" | "cut";
}

/** Asks a program that changes nothing what a command would touch. */
export function probe(program: string, args: string[], cwd: string, env: Record<string, string>): Promise<Probed> {
  return new Promise((resolve) => {
    const options = { cwd, env, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT };
    const child = execFile(program, args, options, (error, output) => {
      const isAnswer = typeof error?.code === "number" || error?.code === "ENOENT";
      resolve({
        records: String(output).split("\0").filter(Boolean),
        end: !error ? "ok" : isAnswer ? "failed" : "cut",
      });
    });
    child.stdin?.end();
  });
}
