import type { Command } from "@haru/agent-sdk";

export interface TerminalAccess {
  copy(text: string): Promise<void>;
  exit(): void;
}

/** The commands that make sense only in a terminal. */
export function terminalCommands(access: TerminalAccess): Command[] {
  return [
    {
      name: "exit",
      aliases: ["quit"],
      description: "Leave haru",
      isInstant: true,
      async run() {
        access.exit();
        return { text: "" };
      },
    },
  ];
}
