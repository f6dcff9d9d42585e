import { existsSync } from "node:fs";
import type { Command, CommandContext } from "./command.ts";

export interface CommandCall {
  command: Command;
  args: string;
}

/** The command that a prompt calls, if it is one. A prompt may also begin with a path. */
export function parseCommand(prompt: string, commands: Command[]): CommandCall | undefined {
  const [, word, args = ""] = /^\/([\p{L}\p{M}\p{N}_:.-]+)(?:\s+(.*))?$/su.exec(prompt.trim()) ?? [];
  if (word === undefined) return undefined;
  const isWord = (name: string): boolean => name.normalize().toLowerCase() === word.normalize().toLowerCase();
  const command = commands.find(({ name }) => isWord(name)) ?? commands.find(({ aliases }) => aliases?.some(isWord));
  if (command) return { command, args };
  return existsSync(`/${word}`) ? undefined : { command: unknownCommand(word), args };
}

function unknownCommand(name: string): Command {
  const run = async (_args: string, { host }: CommandContext): Promise<never> => {
    const reasons = await Promise.all(host.extensions.map((extension) => extension.explainMissing?.(name)));
    throw new Error(reasons.find(Boolean) ?? `There is no command /${name}. /help lists them.`);
  };
  return { name, description: "", run };
}
