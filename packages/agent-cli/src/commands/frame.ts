import type { Dialog, Home } from "@haru/agent-life";
import type { Environment } from "@haru/agent-sdk";
import type { Command } from "commander";
import type { Questions } from "./line-questions.ts";

/** What a subcommand's actions are given. */
export interface Frame {
  /** The words after the subcommand's name. */
  args: string[];
  cwd: string;
  env: Environment;
  home: Home;
  dialog: Dialog;
  /** What a session or a plugin asks with. Absent outside a terminal. */
  questions: Questions | undefined;
  /** From the first call, an exit signal aborts the work instead of ending the process, and sets the exit code. */
  stoppable(): AbortSignal;
  exitWith(code: number): void;
  /** Prints the result, if it has any text, and sets the exit code. */
  finish(lines: string[], code?: number): Promise<void>;
  finishWithJson(value: unknown, code?: number): Promise<void>;
  /** All of haru's subcommands and flags, to be read and not run. */
  commandTree(): Promise<Command>;
}

/** A subcommand's module. */
export interface Definition {
  /** Declares its arguments, flags and actions. All work is in the actions, so that the rest can be read. */
  define(program: Command, frame: Frame): void;
  /** For one that has a parser of its own: declares what that parser takes. */
  outline?(program: Command): Promise<void>;
}
