import type { Dialog, Home } from "@haru/agent-life";
import type { Environment } from "@haru/agent-sdk";
import type { Command } from "commander";

/** What a subcommand's actions are given. */
export interface Frame {
  /** The words after the subcommand's name. */
  args: string[];
  cwd: string;
  env: Environment;
  home: Home;
  dialog: Dialog;
  /** From the first call, an exit signal aborts the work instead of ending the process, and sets the exit code. */
  stoppable(): AbortSignal;
  /** For a Ctrl+C that arrives as a key. */
  interrupt(): void;
  exitWith(code: number): void;
  /** Prints the result, and sets the exit code. */
  finish(lines: string[], code?: number): Promise<void>;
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
