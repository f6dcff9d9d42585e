import type { Environment } from "@haru/agent-core";
import type { ConfiguredHook } from "../hooks/types.ts";
import type { PermissionMode } from "../permissions/modes.ts";
import type { WrittenRule } from "../permissions/types.ts";
import type { Homes } from "./homes.ts";
import type { ConfiguredServer } from "./merge-servers.ts";
import type { Settings } from "./settings.ts";
import type { Wish } from "./trust.ts";

export type SettingSource = "user" | "project" | "local";

export interface GivenSettings {
  /** The file, or the flag that held the JSON. */
  path: string;
  anchor: string;
  text: string;
}

export interface ConfigurationOptions {
  cwd: string;
  env: Environment;
  homes: Homes;
  /** The folder of the machine's managed settings. */
  systemDir: string;
  /** As typed: each may hold several rules, split by commas or spaces. */
  allowedTools?: string[];
  disallowedTools?: string[];
  addDirs?: string[];
  /** False takes no allow rule and no working directory from a settings file. */
  inheritsRights?: boolean;
  /** Trust this folder for this run only. */
  trust?: boolean;
  /** Settings for this run, above every file but the managed ones. */
  given?: GivenSettings;
  /** The levels whose files count. By default, all. */
  settingSources?: SettingSource[];
  /** Takes no hook but the given and the managed ones. */
  bare?: boolean;
  /** More MCP servers, above all others: each is a file's path or JSON text. */
  mcpConfig?: string[];
  /** An earlier load's, in place of reading `mcpConfig` again: it may be a pipe, or lie where the model can write. */
  givenServers?: ConfiguredServer[];
  /** Looks for no other server. */
  strictMcpConfig?: boolean;
}

/** What a project's files ask for that the user has not agreed to. None of it is in effect. */
export interface Untrusted {
  folder: string;
  /** One whole line for each thing, such as `hook PreToolUse: ./guard.sh`. */
  items: string[];
  hasGuard: boolean;
  /** Remembers exactly these items. Load the configuration again afterwards. */
  grant(): Promise<void>;
}

/** Every layer of settings, merged. */
export interface Configuration {
  settings: Settings;
  rules: WrittenRule[];
  /** Absolute working directories besides `cwd`. */
  directories: string[];
  defaultMode?: PermissionMode;
  isBypassDisabled: boolean;
  hooks: ConfiguredHook[];
  /** False when settings turn hooks off, so that plugins, skills and agents bring none either. */
  allowsHooks: boolean;
  servers: ConfiguredServer[];
  /** What `mcpConfig` held. */
  givenServers: ConfiguredServer[];
  /** The settings files that were read, weakest first. */
  files: string[];
  /** For commands and hooks. */
  env: Record<string, string>;
  /** To show the user. One about a setting that haru does not honour is given only until `markWarned` is called. */
  warnings: string[];
  markWarned(): Promise<void>;
  untrusted?: Untrusted;
  /** Those of the wishes of a project's other files, such as skills, that the user has not agreed to. */
  unagreed(wishes: Wish[]): Promise<Untrusted | undefined>;
  /** Saves to `.haru/settings.local.json`, so that the rules hold after a restart without a new question about trust. */
  saveAllowRules(texts: string[]): Promise<WrittenRule[]>;
  /** Changes the project's shared or local file. `agreed` is what the change asks for, which then needs no question. */
  saveProjectSettings(
    scope: "project" | "local",
    change: (current: Settings) => Settings,
    agreed: Wish[],
  ): Promise<void>;
}
