import type { commandTree } from "../../packages/agent-cli/src/commands/run.ts";
import { code, page, prose, table } from "./markdown.ts";

type Command = Awaited<ReturnType<typeof commandTree>>;
type Option = Command["options"][number];
type Argument = Command["registeredArguments"][number];

export function flagsPage(root: Command): string {
  const groups = Map.groupBy(root.createHelp().visibleOptions(root), (option) => option.helpGroupHeading ?? "Other:");
  return page("Flags", [
    "`haru [flags] [prompt]`. [Scripts](../headless.md#flags) has the finer points, and what becomes of Claude Code's " +
      "other flags. [Subcommands](subcommands.md) have flags of their own.",
    ...[...groups].flatMap(([heading, options]) => [
      `## ${heading.replace(/:$/, "")}`,
      table(
        ["Flag", "Meaning"],
        options.map((option) => [code(option.flags), meaningOf(option)]),
      ),
    ]),
  ]);
}

export function subcommandsPage(root: Command): string {
  return page("Subcommands", [
    "Each takes `--help`. Words in `<>` are required, and words in `[]` are not.",
    ...root.commands.flatMap((command) => {
      const rows = rowsOf(command, "haru");
      const heading = [`## haru ${command.name()}`, ...(command.commands.length > 0 ? [aboutOf(command)] : [])];
      return [...heading, table(["Command", "Argument or flag", "Meaning"], rows)];
    }),
  ]);
}

function rowsOf(command: Command, parent: string): string[][] {
  const path = `${parent} ${command.name()}`;
  if (command.commands.length > 0) return command.commands.flatMap((child) => rowsOf(child, path));
  const { registeredArguments: operands, options } = command;
  return [
    [code([path, ...operands.map(termOf)].join(" ")), "", aboutOf(command)],
    ...operands.filter(meaningOf).map((operand) => ["", code(termOf(operand)), meaningOf(operand)]),
    ...options.map((option) => ["", code(option.flags), meaningOf(option)]),
  ];
}

function aboutOf(command: Command): string {
  const aliases = command.aliases().map(code).join(", ");
  return prose(command.description() || command.summary()) + (aliases && ` Also ${aliases}.`);
}

function termOf(operand: Argument): string {
  const name = operand.name() + (operand.variadic ? "..." : "");
  return operand.required ? `<${name}>` : `[${name}]`;
}

function meaningOf({ description, argChoices, defaultValue }: Option | Argument): string {
  const parts = [
    prose(description),
    argChoices && `One of ${argChoices.map(code).join(", ")}.`,
    defaultValue !== undefined && `By default, ${code(defaultValue)}.`,
  ];
  return parts.filter(Boolean).join(" ");
}
