import { messageOf } from "@haru/agent-sdk";
import { EXIT } from "../../exit-codes.ts";
import type { Flags } from "../../flags/flags.ts";
import { onExitSignal } from "../../signals.ts";
import { report } from "../progress.ts";
import type { ScriptOptions } from "../script-session.ts";
import { Exchange } from "./exchange.ts";
import { readInput } from "./input.ts";
import { arrayOutput, lineOutput } from "./output.ts";

const HOST_CHECK_MS = 500;

/** Prints every message of the run. Without `prompt`, it serves the lines on stdin until they end. */
export async function runStream(options: ScriptOptions, prompt: string | undefined, flags: Flags): Promise<number> {
  const stopped = Promise.withResolvers<void>();
  let isReading = true;
  const stop = (): void => {
    isReading = false;
    exchange.stop();
    stopped.resolve();
  };
  const output = flags.outputFormat === "json" ? arrayOutput() : lineOutput(stop);
  const exchange = new Exchange(options, flags, output);

  let signalCode: number | undefined;
  const stopListening = onExitSignal((code) => {
    signalCode = code;
    stopListening();
    stop();
  });
  // A host that was killed looks like one that has no more to say, until there is something to write.
  const parent = process.ppid;
  const hostCheck = setInterval(() => exchange.hasHost && process.ppid !== parent && stop(), HOST_CHECK_MS);

  async function read(): Promise<void> {
    for await (const line of readInput(process.stdin)) if (isReading) exchange.take(line);
  }

  if (prompt !== undefined) exchange.take({ type: "user", message: { content: prompt } });
  else {
    const reading = read().catch((error: unknown) => report(`The input ended early: ${messageOf(error)}`));
    await Promise.race([reading, stopped.promise, exchange.failed.promise]);
    isReading = false;
  }

  const [outcome] = await Promise.allSettled([exchange.finish()]);
  clearInterval(hostCheck);
  stopListening();
  const delivery = await output.finish();
  if (outcome.status === "rejected") throw outcome.reason;
  return delivery === EXIT.ok ? (signalCode ?? outcome.value) : delivery;
}
