import { existsSync } from "node:fs";
import { meantBy } from "@haru/agent-core";
import type { Command, CommandContext } from "./command.ts";

/** Claude Code's commands whose work is done another way. */
const ELSEWHERE = new Map([
  ["plan", "Shift+Tab switches to plan mode, and so does --permission-mode plan."],
  ["add-dir", "Start haru with --add-dir FOLDER."],
]);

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
  return existsSync(`/${word}`) ? undefined : { command: unknownCommand(word, commands), args };
}

function unknownCommand(name: string, commands: Command[]): Command {
  const run = async (_args: string, { host }: CommandContext): Promise<never> => {
    const reasons = await Promise.all(host.extensions.map((extension) => extension.explainMissing?.(name)));
    const names = commands.map((command) => command.name);
    const meant = meantBy(name, names);
    const advice = ELSEWHERE.get(name) ?? (meant ? `Did you mean /${meant}?` : "/help lists them.");
    throw new Error(reasons.find(Boolean) ?? `There is no command /${name}. ${advice}`);
  };
  return { name, description: "", run };
}
