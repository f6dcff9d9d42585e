import { oneLine } from "@haru/agent-core";
import type { Command, CommandContext, CommandResult, OutputBlock } from "./command.ts";
import { outputOf } from "./output.ts";
import { parseCommand } from "./parse.ts";

const GROUPS = ["Conversation", "Files", "Model", "Settings", "Inspect", "Extensions"];
const [HINT_LENGTH, DESCRIPTION_LENGTH] = [16, 100];

export async function help(args: string, { host }: CommandContext): Promise<CommandResult> {
  const commands = host.commands().toSorted((a, b) => (a.name < b.name ? -1 : 1));
  if (args) return helpFor(args.replace(/^\//, ""), commands);
  const rank = (heading: string): number => (GROUPS.includes(heading) ? GROUPS.indexOf(heading) : GROUPS.length);
  const groups = [...Map.groupBy(commands, headingOf)].sort(([a], [b]) => rank(a) - rank(b));
  const width = Math.max(...commands.filter(({ origin }) => !origin).map((command) => usageOf(command).length));
  const blocks = groups.flatMap(([text, members]): OutputBlock[] => [
    { type: "heading", text },
    {
      type: "table",
      rows: members.map((member) => [usageOf(member).padEnd(width), oneLine(member.description, DESCRIPTION_LENGTH)]),
    },
  ]);
  return outputOf([...blocks, { type: "text", text: "/help NAME says more about one command." }]);
}

function helpFor(name: string, commands: Command[]): CommandResult {
  const command = parseCommand(`/${name}`, commands)?.command;
  if (!command || !commands.includes(command)) throw new Error(`There is no command /${name}. /help lists them.`);
  const { argumentHint = "", description, aliases = [], origin } = command;
  const facts = [
    description,
    ...(aliases.length > 0 ? [`Also called ${aliases.map((alias) => `/${alias}`).join(", ")}.`] : []),
    ...(origin ? [`From ${origin}.`] : []),
  ];
  return outputOf([
    { type: "heading", text: `/${command.name} ${argumentHint}`.trimEnd() },
    { type: "text", text: facts.join("\n") },
  ]);
}

function headingOf({ origin, group = "Extensions" }: Command): string {
  return origin ? `From ${origin}` : group;
}

function usageOf({ name, argumentHint = "" }: Command): string {
  return `/${name} ${argumentHint.length > HINT_LENGTH ? "[…]" : argumentHint}`.trimEnd();
}
