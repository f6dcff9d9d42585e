import { resolve } from "node:path";
import { type Configuration, loadConfiguration, locateHomes } from "@haru/agent-sessions";
import type { CommandResult } from "../commands/command.ts";
import { SYSTEM_DIR } from "../configure.ts";
import type { PluginAccess } from "./context.ts";
import type { VerbUsage } from "./flags.ts";

/** `haru plugin …`: what `/plugin` does, without a session or a model. */
export async function managePlugins(args: string[], access: PluginAccess): Promise<CommandResult> {
  const cwd = resolve(access.cwd);
  const homes = locateHomes(access.env);
  const load = (): Promise<Configuration> => loadConfiguration({ cwd, homes, env: access.env, systemDir: SYSTEM_DIR });
  let configuration = await load();
  const { runPlugin } = await import("./run.ts");
  return runPlugin(args, {
    ...access,
    command: "haru plugin",
    cwd,
    homes,
    get configuration() {
      return configuration;
    },
    async reload() {
      configuration = await load();
    },
  });
}

/** The words and flags that `managePlugins` takes. */
export async function pluginUsage(): Promise<VerbUsage[]> {
  return (await import("./flags.ts")).verbUsages();
}
