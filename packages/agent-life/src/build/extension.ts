import type { Agent, Command, Extension, Tool } from "@haru/agent-sdk";
import type { Life } from "../context.ts";

export function createBuild(life: Life): Extension {
  /** They exist only while a build runs, so no other turn can call them. */
  const lent = new WeakMap<Agent, Tool[]>();
  const command: Command = {
    name: "build",
    description: "Have a program skill written, tested and installed",
    argumentHint: "DESCRIPTION | ID [change]",
    origin: "built-in",
    expand: async (args, context) => (await import("./command.ts")).buildCommand(life, args, context, lent),
  };
  return { commands: () => [command], findTool: (name, agent) => lent.get(agent)?.find((tool) => tool.name === name) };
}
