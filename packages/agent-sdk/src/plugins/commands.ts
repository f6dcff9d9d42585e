import { counted } from "@haru/agent-core";
import type { Command, CommandContext, CommandResult } from "../commands/command.ts";
import type { Extension } from "../extension.ts";

export function createPluginCommands(): Extension {
  const commands: Command[] = [
    {
      name: "plugin",
      aliases: ["plugins"],
      description: "Browse, install and manage plugins and marketplaces",
      argumentHint: "[install|uninstall|enable|disable|update|list|marketplace|help]",
      run: runInSession,
    },
    {
      name: "reload-plugins",
      description: "Read the plugins again",
      async run(_args, { host }) {
        host.setup.pluginFolders.clear();
        await host.reload();
        return { text: `Loaded ${counted(host.setup.plugins.length, "plugin")}.` };
      },
    },
  ];
  return { commands: () => commands };
}

async function runInSession(args: string, { host, signal, choose, ask }: CommandContext): Promise<CommandResult> {
  const { runPlugin } = await import("./run.ts");
  return runPlugin(wordsOf(args), {
    command: "/plugin",
    cwd: host.setup.cwd,
    homes: host.setup.homes,
    env: host.options.env,
    get configuration() {
      return host.setup.configuration;
    },
    signal,
    choose,
    ask,
    progress: (text) => host.emit({ type: "progress", text }),
    warn: (text) => host.warn(text),
    reload: () => host.reload(),
  });
}

/** Splits at spaces that are neither quoted nor escaped, as in a path that was dropped on the terminal. */
function wordsOf(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, "$1$2$3"));
}
