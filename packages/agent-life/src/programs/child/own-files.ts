// scripts/bundle.ts replaces this module, since the executable has no such files.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export function pythonSource(name: "runner" | "haru_skill"): string {
  return readFileSync(join(import.meta.dirname, "python", `${name}.py`), "utf8");
}

/** What makes the running executable serve a TypeScript skill. */
export function workerArguments(): string[] {
  const flags = process.versions.bun
    ? ["--no-env-file", "--no-install", "--config=/dev/null"]
    : ["--experimental-strip-types", "--no-warnings"];
  return [...flags, join(import.meta.dirname, "worker-main.ts")];
}
