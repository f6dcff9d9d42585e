import { resolve } from "node:path";
import { type Chooser, ConfigError, objectOf, parseJson } from "@haru/agent-core";
import {
  type Configuration,
  type GivenSettings,
  type Homes,
  loadConfiguration,
  locateHomes,
  type PermissionMode,
  readGivenSettings,
  type Untrusted,
} from "@haru/agent-sessions";
import { loadPlugins, type PluginFolders } from "./plugins/load.ts";
import type { Plugin } from "./plugins/types.ts";
import type { SessionOptions } from "./session-types.ts";

export const SYSTEM_DIR =
  process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/** What the user's files and answers say. It outlasts `/clear`. */
export interface Setup {
  cwd: string;
  homes: Homes;
  given: GivenSettings | undefined;
  configuration: Configuration;
  plugins: Plugin[];
  pluginFolders: PluginFolders;
  /** The mode to start in. */
  mode: PermissionMode;
  warnings: string[];
}

/** Loads the settings and settles trust. Throws a `ConfigError` for what the user must fix. Given an earlier set-up, it asks nothing. */
export async function configure(options: SessionOptions, earlier?: Setup): Promise<Setup> {
  const { settings, choose } = options;
  const cwd = resolve(options.cwd);
  const homes = locateHomes(options.env);
  const given = earlier?.given ?? (settings ? await readGivenSettings(settings, cwd) : undefined);
  if (given && asksForSandbox(given)) {
    throw new ConfigError("The settings given for this run ask for a sandbox, and haru has none.");
  }
  const load = (before?: Configuration): Promise<Configuration> =>
    loadConfiguration({ ...options, cwd, homes, given, givenServers: before?.givenServers, systemDir: SYSTEM_DIR });

  let configuration = await load(earlier?.configuration);
  if (configuration.untrusted && choose && !earlier) {
    const title = `Trust ${configuration.untrusted.folder}? Its settings ask for this:`;
    if (await askTrust(title, configuration.untrusted, choose, new AbortController().signal)) {
      await configuration.untrusted.grant();
      configuration = await load(configuration);
    }
  }

  const mode = options.permissionMode ?? configuration.defaultMode ?? "default";
  checkMode(mode, configuration);
  const { untrusted } = configuration;
  if (!choose && untrusted && untrusted.hasGuard && allowsWriting(mode, configuration)) {
    throw new ConfigError(
      `${untrusted.folder} has a PreToolUse hook that would be skipped, because the folder is not trusted. ` +
        "Pass --trust to use it, or run haru there once to see what it asks for.",
    );
  }
  const pluginFolders: PluginFolders = earlier?.pluginFolders ?? new Map();
  const { plugins, warnings } = await loadPlugins({ cwd, homes, configuration }, options, pluginFolders);
  const skipped = untrusted ? [describeSkipped(untrusted)] : [];
  return {
    cwd,
    homes,
    given,
    configuration,
    plugins,
    pluginFolders,
    mode,
    warnings: [...configuration.warnings, ...skipped, ...warnings],
  };
}

/** Whoever asks for a sandbox for this very run counts on it, and may never see a warning. */
function asksForSandbox({ text }: GivenSettings): boolean {
  const sandbox = objectOf(objectOf(parseJson(text)).sandbox);
  return Boolean(sandbox.enabled) && sandbox.failIfUnavailable !== false;
}

function describeSkipped({ folder, items }: Untrusted): string {
  return `Skipped what ${folder} asks for (${items.length} of its settings): it is not trusted. --trust allows it.`;
}

export function checkMode(mode: PermissionMode, configuration: Configuration): void {
  if (mode === "bypassPermissions" && configuration.isBypassDisabled) {
    throw new ConfigError("Your settings turn bypassPermissions off (permissions.disableBypassPermissionsMode).");
  }
}

export async function askTrust(
  title: string,
  { items }: Untrusted,
  choose: Chooser,
  signal: AbortSignal,
): Promise<boolean> {
  const question = {
    title,
    details: items,
    options: [
      { label: "No, go on without it" },
      { label: "Yes, trust it", hint: "haru asks again if any of it changes" },
    ],
  };
  return (await choose(question, signal)) === 1;
}

function allowsWriting(mode: PermissionMode, { rules }: Configuration): boolean {
  if (mode === "plan") return false;
  const allowed = rules.some(({ behavior, text }) => behavior === "allow" && !/^(Read|Glob|Grep)\b/.test(text));
  return allowed || mode === "acceptEdits" || mode === "bypassPermissions";
}
