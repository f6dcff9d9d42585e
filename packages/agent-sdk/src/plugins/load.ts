import { existsSync } from "node:fs";
import type { SessionOptions } from "../session-types.ts";
import { installedPath, type PluginPlace } from "./layout.ts";
import type { Plugin } from "./types.ts";

/** The enabled plugins. One that is broken is named in the warnings, and the rest load. Contacts nothing. */
export async function loadPlugins(
  place: PluginPlace,
  { pluginDirs = [], bare = false }: Pick<SessionOptions, "pluginDirs" | "bare">,
): Promise<{ plugins: Plugin[]; warnings: string[] }> {
  const { homes, configuration } = place;
  const isAnyKnown = (): boolean =>
    configuration.settings.enabledPlugins !== undefined ||
    [homes.haruHome, homes.claudeHome].some((home) => existsSync(installedPath(home)));
  if (pluginDirs.length === 0 && (bare || !isAnyKnown())) return { plugins: [], warnings: [] };
  const { loadEnabled } = await import("./load-enabled.ts");
  return loadEnabled(place, pluginDirs, bare);
}
