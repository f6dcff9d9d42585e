import type { Dialog, Home, Place } from "@haru/agent-life";
import { locateHomes } from "@haru/agent-sdk";
import { Command, CommanderError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { print } from "../stdout.ts";
import { printable } from "../terminal-text.ts";
import { lineDialog } from "./line-dialog.ts";

export type Where = Pick<Place, "cwd" | "env">;

export interface Frame {
  home: Home;
  dialog: Dialog;
  signal: AbortSignal;
  /** Prints the result, and sets the exit code. */
  finish(lines: string[], code?: number): Promise<void>;
}

/** What the subcommands that look after a home share: flags, questions, signals and the exit code. */
export async function runFramed(
  name: string,
  args: string[],
  { env }: Where,
  define: (program: Command, frame: Frame) => void,
): Promise<number> {
  const controller = new AbortController();
  let [exitCode, signalled]: [number, number | undefined] = [EXIT.ok, undefined];
  const stop = (code: number): void => {
    signalled = code;
    controller.abort();
  };
  using dialog = lineDialog(controller.signal, () => stop(130));
  const program = new Command(`haru ${name}`).exitOverride();
  program.configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) });
  define(program, {
    home: { haruHome: locateHomes(env).haruHome, env },
    dialog,
    signal: controller.signal,
    async finish(lines, code = EXIT.ok) {
      exitCode = (await print(`${printable(lines.join("\n"))}\n`)) || code;
    },
  });

  const stopListening = onExitSignal(stop);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    if (signalled === undefined) throw error;
  } finally {
    stopListening();
  }
  return signalled ?? exitCode;
}
