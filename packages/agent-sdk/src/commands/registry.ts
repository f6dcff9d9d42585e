import { existsSync } from "node:fs";
import { modelName } from "@haru/agent-core";
import type { Command } from "./command.ts";
import { compactCommand, contextCommand } from "./context.ts";
import { redoCommand, rewindCommand, undoCommand } from "./rewind.ts";
import { costCommand, traceCommand } from "./trace.ts";

const modelCommand: Command = {
  name: "model",
  argumentHint: "[provider/id]",
  description: "Show the model, or go on with another",
  async run(name, { parts: { models, timeline } }) {
    if (name) await models.switchTo(name);
    const model = modelName(models.current.info);
    // A session that nobody has spoken in leaves no file.
    if (name && timeline.all.length > 0) timeline.append({ type: "model", model });
    return { text: `The model is ${name ? "now " : ""}${model}.` };
  },
};

/** `startOver` replaces the session with an empty one. */
export function builtInCommands(startOver: () => Promise<void>): Command[] {
  const clear: Command = {
    name: "clear",
    aliases: ["reset", "new"],
    description: "Start a new session; this one can still be resumed",
    async run() {
      await startOver();
      return { text: "Started a new session.", rewound: true };
    },
  };
  const help: Command = {
    name: "help",
    description: "List the commands",
    run: async () => ({ text: listing(commands) }),
  };
  const undoing = [undoCommand, redoCommand, rewindCommand];
  const commands = [help, clear, modelCommand, ...undoing, compactCommand, contextCommand, costCommand, traceCommand];
  return commands;
}

function listing(commands: Command[]): string {
  const usage = ({ name, argumentHint = "" }: Command): string => `/${name} ${argumentHint}`;
  const width = Math.max(...commands.map((command) => usage(command).length));
  return commands.map((command) => `${usage(command).padEnd(width)}  ${command.description}`).join("\n");
}

/** The command that a prompt calls, if it is one. A prompt may also begin with a path. */
export function parseCommand(prompt: string, commands: Command[]): { command: Command; args: string } | undefined {
  const [, word, args = ""] = /^\/([\p{L}\p{N}_:-]+)(?:\s+(.*))?$/su.exec(prompt.trim()) ?? [];
  if (word === undefined) return undefined;
  const name = word.toLowerCase();
  const command = commands.find((known) => known.name === name || known.aliases?.includes(name));
  if (command) return { command, args };
  return existsSync(`/${word}`) ? undefined : { command: unknownCommand(word), args };
}

function unknownCommand(name: string): Command {
  const run = (): Promise<never> => Promise.reject(new Error(`There is no command /${name}. /help lists them.`));
  return { name, description: "", run };
}
