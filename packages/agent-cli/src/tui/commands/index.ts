import type { Command } from "@haru/agent-sdk";

export interface TerminalAccess {
  copy(text: string): Promise<void>;
  exit(): void;
}

/** The commands that make sense only in a terminal. */
export function terminalCommands(access: TerminalAccess): Command[] {
  return [
    {
      name: "copy",
      argumentHint: "[N]",
      description: "Copy the last reply, the Nth from last, or a code block in it",
      group: "Conversation",
      run: async (args, context) => (await import("./copy.ts")).copy(args, context, access),
    },
    {
      name: "login",
      argumentHint: "[provider]",
      description: "Store a provider's key or a server's address, and switch to it",
      group: "Model",
      run: async (args, context) => (await import("./login.ts")).login(args, context),
    },
    {
      name: "exit",
      aliases: ["quit"],
      description: "Leave haru",
      group: "Conversation",
      isInstant: true,
      async run() {
        access.exit();
        return { text: "" };
      },
    },
  ];
}
