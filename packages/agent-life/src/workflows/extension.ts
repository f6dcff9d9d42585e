import type { Command, Extension } from "@haru/agent-sdk";
import type { Life } from "../context.ts";

export function createWorkflows(life: Life): Extension {
  const command: Command = {
    name: "workflow",
    description: "Run a workflow, or list them",
    argumentHint: "[name]",
    origin: "built-in",
    expand: async (args, context) => (await import("./command.ts")).workflowCommand(life, args, context),
  };
  return { commands: () => [command] };
}
