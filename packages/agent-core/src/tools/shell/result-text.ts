import type { Content } from "../../model/messages.ts";
import { type CappedOutput, MAX_OUTPUT_CHARS } from "../output.ts";

export function describeExit(exitCode: number | null): string {
  return exitCode === null ? "Killed by a signal" : `Exit code ${exitCode}`;
}

/** A status line, the output and a closing notice, together within the cap on a tool's result. */
export function resultText(status: string | undefined, output: CappedOutput, notice?: string): Content[] {
  const before = status ? `${status}\n` : "";
  const after = notice ? `\n[${notice}]` : "";
  const body = output.finish(MAX_OUTPUT_CHARS - before.length - after.length).trimEnd();
  return [{ type: "text", text: before + (body || "(no output)") + after }];
}
