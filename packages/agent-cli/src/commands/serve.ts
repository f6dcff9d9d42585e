import { type Home, loadServe } from "@haru/agent-life";
import type { Command } from "commander";
import { onExitSignal } from "../signals.ts";
import type { Frame } from "./frame.ts";
import { stayInInterpreter } from "./serve-engine.bun.ts";
import { supervise } from "./supervise.ts";

const STOP_LIMIT_MS = 15_000;

export function define(program: Command, { home, exitWith }: Frame): void {
  program
    .description("Run the schedules, the chats and the endpoint, until stopped. It logs to stdout.")
    .action(async () => exitWith(await supervise(() => serveUntilStopped(home))));
}

/** A signal is the usual way to stop it, and no failure. */
async function serveUntilStopped(home: Home): Promise<void> {
  stayInInterpreter();
  const controller = new AbortController();
  const { signal } = controller;
  onExitSignal(() => controller.abort());
  const { serve } = await loadServe();
  // The service outlives whatever reads its log.
  process.stdout.on("error", () => {});
  signal.addEventListener("abort", () => setTimeout(() => process.exit(1), STOP_LIMIT_MS));
  await serve({
    ...home,
    signal,
    write: (line) => void process.stdout.write(`${new Date().toISOString()} ${line}\n`),
    onStray: (handle) => void process.on("uncaughtException", handle).on("unhandledRejection", handle),
  }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
}
