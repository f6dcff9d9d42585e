import { delimiter } from "node:path";
import { secretVariables } from "@haru/agent-sessions";
import type { Host } from "./host.ts";

/** The environment of commands, hooks and servers: the user's, without haru's secrets. */
export function commandEnvironment({ options, setup }: Pick<Host, "options" | "setup">): Record<string, string> {
  const supplied = Object.values(options.providers ?? {}).flatMap(({ keyVariables = [] }) => keyVariables);
  const secrets = [...secretVariables(setup.configuration.settings), ...supplied];
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...options.env, ...setup.configuration.env })) {
    if (value !== undefined && !secrets.includes(name)) env[name] = value;
  }
  // Last, so that a plugin's program cannot stand in for one that a rule allows.
  const binFolders = setup.plugins.flatMap(({ binFolder }) => binFolder ?? []);
  if (binFolders.length > 0 && env.PATH) env.PATH = [env.PATH, ...binFolders].join(delimiter);
  return env;
}
