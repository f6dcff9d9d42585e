import { isatty } from "node:tty";
import { managePlugins, pluginUsage, printable } from "@haru/agent-sdk";
import { Command, Option } from "commander";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";

/** `/plugin` takes the same words, so the SDK parses them. */
export function define(program: Command, { args, cwd, env, questions, stoppable, finish }: Frame): void {
  program
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => {
      const { text } = await managePlugins(args, {
        cwd,
        env,
        ...questions,
        signal: stoppable(),
        progress: showProgress,
        warn: (text) => remark(`haru: ${text}`),
      });
      await finish([text]);
    });
}

export async function outline(program: Command): Promise<void> {
  program.description("Install and manage plugins.");
  const marketplace = new Command("marketplace").description("Manage the lists that plugins come from");
  for (const { names, operands, about, flags } of await pluginUsage()) {
    const [name = "", ...aliases] = names.map((each) => each.replace("marketplace ", ""));
    const verb = (name === names[0] ? program : marketplace).command(name).aliases(aliases).description(about);
    if (operands) verb.arguments(operands);
    for (const { usage, about, choices } of flags) {
      const option = new Option(usage, about);
      verb.addOption(choices ? option.choices(choices) : option);
    }
  }
  program.addCommand(marketplace);
}

/** On a terminal each percentage is written over by what follows. A log gets only the steps. */
function showProgress(text: string): void {
  if (!text.endsWith("%")) process.stderr.write(`${isatty(2) ? "\x1b[K" : ""}${printable(text)}\n`);
  else if (isatty(2)) process.stderr.write(`\x1b[K${text.endsWith("100%") ? "" : printable(text)}\r`);
}
