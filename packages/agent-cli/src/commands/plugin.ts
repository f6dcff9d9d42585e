import { isatty } from "node:tty";
import { type Environment, managePlugins } from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { print } from "../stdout.ts";
import { printable } from "../terminal-text.ts";
import { lineQuestions } from "./plugin-questions.ts";

const INTERRUPTED = 130;

/** `haru plugin …`, given what follows `plugin`. */
export async function runPluginCommand(args: string[], place: { cwd: string; env: Environment }): Promise<number> {
  const interruption = new AbortController();
  let exitCode: number = EXIT.ok;
  const interrupt = (code: number): void => {
    exitCode = code;
    interruption.abort();
  };
  const stopListening = onExitSignal(interrupt);
  try {
    const { text } = await managePlugins(args, {
      ...place,
      ...(isatty(0) && isatty(2) && lineQuestions(() => interrupt(INTERRUPTED))),
      signal: interruption.signal,
      progress: showProgress,
      warn: (text) => process.stderr.write(`haru: ${printable(text)}\n`),
    });
    return await print(`${printable(text)}\n`);
  } catch (error) {
    if (interruption.signal.aborted) return exitCode;
    throw error;
  } finally {
    stopListening();
  }
}

/** On a terminal each percentage is written over by what follows. A log gets only the steps. */
function showProgress(text: string): void {
  if (!text.endsWith("%")) process.stderr.write(`${isatty(2) ? "\x1b[K" : ""}${printable(text)}\n`);
  else if (isatty(2)) process.stderr.write(`\x1b[K${text.endsWith("100%") ? "" : printable(text)}\r`);
}
