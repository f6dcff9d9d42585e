import { isatty } from "node:tty";
import { type Environment, locateHomes, printable } from "@haru/agent-sdk";
import { Command, CommanderError } from "commander";
import { mainProgram } from "../arguments.ts";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { jsonLine, print } from "../stdout.ts";
import { SETUP, SUBCOMMANDS, type Subcommand } from "../subcommands.ts";
import type { Frame } from "./frame.ts";
import { lineDialog } from "./line-dialog.ts";
import { lineQuestions } from "./line-questions.ts";

interface Where {
  cwd: string;
  env: Environment;
}

interface OpenFrame extends Frame, Disposable {
  outcome: { code: number; signalled?: number };
}

/** Resolves with the exit code. */
export async function runSubcommand({ name, load }: Subcommand, args: string[], where: Where): Promise<number> {
  using frame = openFrame(args, where);
  const program = new Command(`haru ${name}`).exitOverride();
  program.configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) });
  (await load()).define(program, frame);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    if (frame.outcome.signalled === undefined) throw error;
  }
  return frame.outcome.signalled ?? frame.outcome.code;
}

/** All of haru's subcommands and flags, for completions and the manual. */
export async function commandTree(where: Where): Promise<Command> {
  using frame = openFrame([], where);
  const root = mainProgram();
  root.addCommand(new Command(SETUP.name).summary(SETUP.about));
  for (const { name, aliases = [], about, load } of SUBCOMMANDS) {
    const program = new Command(name).aliases(aliases).summary(about);
    const { define, outline } = await load();
    if (outline) await outline(program);
    else define(program, frame);
    root.addCommand(program);
  }
  return root;
}

function openFrame(args: string[], where: Where): OpenFrame {
  const controller = new AbortController();
  const outcome: OpenFrame["outcome"] = { code: EXIT.ok };
  const stop = (code: number): void => {
    outcome.signalled = code;
    controller.abort();
  };
  // For a Ctrl+C that arrives as a key.
  const interrupt = (): void => stop(EXIT.interrupted);
  const dialog = lineDialog(controller.signal, interrupt);
  let stopListening: (() => void) | undefined;
  return {
    ...where,
    args,
    outcome,
    dialog,
    questions: isatty(0) && isatty(2) ? lineQuestions(interrupt) : undefined,
    home: { haruHome: locateHomes(where.env).haruHome, env: where.env },
    stoppable() {
      stopListening ??= onExitSignal(stop);
      return controller.signal;
    },
    exitWith(code) {
      outcome.code = code;
    },
    async finish(lines, code = EXIT.ok) {
      const text = lines.join("\n");
      outcome.code = text ? (await print(`${printable(text)}\n`)) || code : code;
    },
    async finishWithJson(value, code = EXIT.ok) {
      outcome.code = (await print(jsonLine(value))) || code;
    },
    commandTree: () => commandTree(where),
    [Symbol.dispose]() {
      stopListening?.();
      dialog[Symbol.dispose]();
    },
  };
}
