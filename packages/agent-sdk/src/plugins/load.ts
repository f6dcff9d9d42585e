import type { Configuration, Homes } from "@haru/agent-sessions";
import type { SessionOptions } from "../session-types.ts";
import type { Plugin } from "./types.ts";

export interface PluginPlace {
  cwd: string;
  homes: Homes;
  configuration: Configuration;
}

export async function loadPlugins(
  _place: PluginPlace,
  _options: Pick<SessionOptions, "pluginDirs" | "bare" | "env">,
): Promise<{ plugins: Plugin[]; warnings: string[] }> {
  return { plugins: [], warnings: [] };
}
