import { join } from "node:path";
import type { Configuration, Homes } from "@haru/agent-sessions";

export interface PluginPlace {
  cwd: string;
  homes: Homes;
  configuration: Configuration;
}

/** Where plugins are kept under haru's home, or under Claude Code's. */
export function pluginsPath(home: string, ...names: string[]): string {
  return join(home, "plugins", ...names);
}

export function installedPath(home: string): string {
  return pluginsPath(home, "installed_plugins.json");
}

export function dataFolder({ haruHome }: Homes, id: string): string {
  return pluginsPath(haruHome, "data", id.replace(/[^\p{L}\p{N}_-]/gu, "-"));
}

export function splitId(id: string): { name: string; marketplace?: string } {
  const at = id.lastIndexOf("@");
  return at > 0 ? { name: id.slice(0, at), marketplace: id.slice(at + 1) } : { name: id };
}
