import { modelName } from "@haru/agent-core";
import type { Command } from "./command.ts";
import { compactCommand, contextCommand } from "./context.ts";
import { outputOf } from "./output.ts";
import { redoCommand, rewindCommand, undoCommand } from "./rewind.ts";
import { costCommand, traceCommand } from "./trace.ts";

const modelCommand: Command = {
  name: "model",
  argumentHint: "[provider/id]",
  description: "Show the model, or go on with another",
  async run(name, { agent: { models, timeline } }) {
    if (name) await models.switchTo(name);
    const model = modelName(models.current.info);
    // A session that nobody has spoken in leaves no file.
    if (name && timeline.all.length > 0) timeline.append({ type: "model", model });
    return { text: `The model is ${name ? "now " : ""}${model}.` };
  },
};

const clearCommand: Command = {
  name: "clear",
  aliases: ["reset", "new"],
  description: "Start a new session; this one can still be resumed",
  async run(_args, { host }) {
    await host.reopen({});
    return { text: "Started a new session.", rewound: true };
  },
};

const helpCommand: Command = {
  name: "help",
  description: "List the commands",
  isInstant: true,
  async run(_args, { host }) {
    const rows = host
      .commands()
      .map(({ name, argumentHint = "", description }) => [`/${name} ${argumentHint}`, description]);
    return outputOf([{ type: "table", rows }]);
  },
};

export const builtInCommands: Command[] = [
  helpCommand,
  clearCommand,
  modelCommand,
  undoCommand,
  redoCommand,
  rewindCommand,
  compactCommand,
  contextCommand,
  costCommand,
  traceCommand,
];
