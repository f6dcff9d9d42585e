import { resolve } from "node:path";
import { ConfigError } from "@haru/agent-core";
import {
  type Configuration,
  type Homes,
  loadConfiguration,
  locateHomes,
  type PermissionMode,
  type Untrusted,
} from "@haru/agent-sessions";
import type { SessionOptions } from "./session-types.ts";

export const SYSTEM_DIR =
  process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/** What the user's files and answers say. It outlasts `/clear`. */
export interface Setup {
  cwd: string;
  homes: Homes;
  configuration: Configuration;
  mode: PermissionMode;
  warnings: string[];
}

/** Loads the settings and settles trust. Throws a `ConfigError` for what the user must fix. */
export async function configure(options: SessionOptions): Promise<Setup> {
  const { env, allowedTools, disallowedTools, addDirs, trust, choose } = options;
  const cwd = resolve(options.cwd);
  const homes = locateHomes(env);
  const load = (): Promise<Configuration> =>
    loadConfiguration({ cwd, env, homes, systemDir: SYSTEM_DIR, allowedTools, disallowedTools, addDirs, trust });

  let configuration = await load();
  if (configuration.untrusted && choose && (await askTrust(configuration.untrusted, choose))) {
    await configuration.untrusted.grant();
    configuration = await load();
  }

  const mode = options.permissionMode ?? configuration.defaultMode ?? "default";
  checkMode(mode, configuration);
  const { untrusted } = configuration;
  if (!untrusted) return { cwd, homes, configuration, mode, warnings: configuration.warnings };
  if (!choose && untrusted.hasGuard && allowsWriting(mode, configuration)) {
    throw new ConfigError(
      `${untrusted.folder} has a PreToolUse hook that would be skipped, because the folder is not trusted. ` +
        "Pass --trust to use it, or run haru there once to see what it asks for.",
    );
  }
  const skipped = `Skipped what ${untrusted.folder} asks for (${untrusted.items.length} of its settings): it is not trusted. --trust allows it.`;
  return { cwd, homes, configuration, mode, warnings: [...configuration.warnings, skipped] };
}

export function checkMode(mode: PermissionMode, configuration: Configuration): void {
  if (mode === "bypassPermissions" && configuration.isBypassDisabled) {
    throw new ConfigError("Your settings turn bypassPermissions off (permissions.disableBypassPermissionsMode).");
  }
}

async function askTrust({ folder, items }: Untrusted, choose: NonNullable<SessionOptions["choose"]>): Promise<boolean> {
  const question = {
    title: `Trust ${folder}? Its settings ask for this:`,
    details: items,
    options: [
      { label: "No, go on without it" },
      { label: "Yes, trust it", hint: "haru asks again if any of it changes" },
    ],
  };
  return (await choose(question, new AbortController().signal)) === 1;
}

function allowsWriting(mode: PermissionMode, { rules }: Configuration): boolean {
  if (mode === "plan") return false;
  const allowed = rules.some(({ behavior, text }) => behavior === "allow" && !/^(Read|Glob|Grep)\b/.test(text));
  return allowed || mode === "acceptEdits" || mode === "bypassPermissions";
}
