import { existsSync } from "node:fs";
import type { SessionOptions } from "../session-types.ts";
import { installedPath, type PluginPlace } from "./layout.ts";
import type { Contents } from "./read-plugin.ts";
import type { Plugin } from "./types.ts";

export type LoadOptions = Pick<SessionOptions, "pluginDirs" | "bare" | "settingSources">;

/** What each of `pluginDirs` held. The model may write there, so only the user has one read again, by clearing this. */
export type PluginFolders = Map<string, Promise<Contents>>;

/** The enabled plugins. One that is broken is named in the warnings, and the rest load. Contacts nothing. */
export async function loadPlugins(
  place: PluginPlace,
  options: LoadOptions,
  folders: PluginFolders = new Map(),
): Promise<{ plugins: Plugin[]; warnings: string[] }> {
  const { homes, configuration } = place;
  const { pluginDirs = [], bare } = options;
  const isAnyKnown = (): boolean =>
    configuration.settings.enabledPlugins !== undefined ||
    [homes.haruHome, homes.claudeHome].some((home) => existsSync(installedPath(home)));
  if (pluginDirs.length === 0 && (bare || !isAnyKnown())) return { plugins: [], warnings: [] };
  const { loadEnabled } = await import("./load-enabled.ts");
  return loadEnabled(place, options, folders);
}
