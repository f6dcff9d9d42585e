import { terminalCommands } from "../../packages/agent-cli/src/tui/commands/index.ts";
import { life } from "../../packages/agent-life/src/index.ts";
import { type Command, InteractiveSession } from "../../packages/agent-sdk/src/index.ts";
import { type Scratch, startModelServer } from "../../packages/testkit/src/index.ts";
import { code, page, prose, table } from "./markdown.ts";

/** The commands of a real session in an empty home. */
export async function slashCommandsPage(scratch: Scratch): Promise<string> {
  await using server = await startModelServer([]);
  await using session = await InteractiveSession.create({
    cwd: scratch.project,
    env: { ...scratch.env, ...server.env },
    extensions: [life({ channel: "terminal", memory: true })],
  });
  // Program skills are looked for later, or at the first command.
  await session.send("/help");
  const inTerminal = terminalCommands({ async copy(): Promise<void> {}, exit(): void {} });
  const rowOf = (command: Command): string[] => [
    code(`/${command.name} ${command.argumentHint ?? ""}`) + ("isInstant" in command && command.isInstant ? " •" : ""),
    (command.aliases ?? []).map((alias) => code(`/${alias}`)).join(", "),
    prose(command.description) + (inTerminal.includes(command) ? " Terminal only." : ""),
  ];
  const groups = Map.groupBy([...session.commands, ...inTerminal], ({ origin, group = "Extensions" }) =>
    origin ? "Program skills" : group,
  );
  return page("Slash commands", [
    "These are the commands of a new home. `/help` also lists those of your connections, skills, plugins and servers. " +
      "Those marked • also run during a turn. [Commands](../commands.md) says more.",
    ...[...groups].flatMap(([group, commands]) => [
      `## ${group}`,
      table(["Command", "Also", "Does"], commands.map(rowOf)),
    ]),
  ]);
}
