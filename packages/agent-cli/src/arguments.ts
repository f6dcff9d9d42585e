import { ConfigError } from "@haru/agent-sdk";
import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT } from "./exit-codes.ts";
import type { Flags } from "./flags/flags.ts";
import { addForeignFlags, withoutDebugFilter } from "./flags/foreign.ts";
import { addFlags } from "./flags/groups.ts";
import { mistakenCommand } from "./mistaken-command.ts";
import { SETUP, SUBCOMMANDS, type Subcommand } from "./subcommands.ts";

export type Invocation =
  | { command: "setup"; flags: Flags }
  | { command: "subcommand"; subcommand: Subcommand; args: string[] }
  | { command: "run"; prompt: string; flags: Flags };

const USAGE = [
  "[options] [prompt]",
  usageLine(SETUP.name, SETUP.about),
  ...SUBCOMMANDS.map(({ name, usage, about }) => usageLine(`${name} ${usage}`, about)),
].join("\n");

function usageLine(usage: string, about: string): string {
  return `       haru ${usage.padEnd(42)}${about}`;
}

const MORE_HELP = `
Examples:
  haru                                   work in this folder
  haru --demo                            watch a scripted bug fix; needs no key
  git diff | haru -p "Review this"       answer once, for a script

Exit codes:
  0  the turn completed      2      bad flags, input or settings, or no model is set up
  1  the turn failed         128+N  stopped by signal N`;

/** haru without a subcommand. */
export function mainProgram(): Command {
  const program = new Command("haru")
    .description("One terminal agent for your code and your life.")
    .usage(USAGE)
    .argument("[prompt...]", "what to do; piped input is added to it");
  addFlags(program);
  addForeignFlags(program);
  return program
    .version(`${manifest.version} (haru)`, "-v, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .configureHelp({ optionTerm: ({ flags }) => flags.replace(/^--\w+, /, "") })
    .addHelpText("after", MORE_HELP)
    .showHelpAfterError('See haru --help. A prompt that begins with a dash goes after "--".')
    .exitOverride((error) => process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.usage));
}

/** Exits by itself for `--help`, `--version` and bad flags. */
export function parseArguments(args: string[]): Invocation {
  const [first, second] = args;
  if (first === "help" && (second === undefined || second === SETUP.name || subcommandNamed(second))) {
    return parseArguments([...args.slice(1), "--help"]);
  }
  const subcommand = subcommandNamed(first);
  if (subcommand) return { command: "subcommand", subcommand, args: args.slice(1) };
  const program = mainProgram().parse(withoutDebugFilter(args), { from: "user" });
  const flags = program.opts<Flags>();
  const prompt = program.args.join(" ");
  if (prompt === SETUP.name && !flags.print) return { command: "setup", flags };
  const isSurelyPrompt = flags.print || flags.continue || flags.resume || args.includes("--");
  const mistake = !isSurelyPrompt && mistakenCommand(program.args);
  if (mistake) throw new ConfigError(`${mistake}\nTo send it as a prompt, put it after "--".`);
  return { command: "run", prompt, flags };
}

function subcommandNamed(word = ""): Subcommand | undefined {
  return SUBCOMMANDS.find(({ name, aliases = [] }) => [name, ...aliases].includes(word));
}
