import { join } from "node:path";
import type { ConnectionOptions, Effort, JsonObject, ModelConfig } from "@haru/agent-core";
import type { ContextSettings } from "../context/compaction/settings.ts";
import { type JsonFile, readJsonFile, updateJsonFile } from "./json-file.ts";

export const DEFAULT_MAX_TURNS = 250;

/** The file may hold other keys too. They are ignored, and kept on save. */
export interface Settings
  extends Pick<ModelConfig, "model" | "providers" | "models">,
    Omit<ConnectionOptions, "backend"> {
  effortLevel?: Effort;
  /** Globs of instruction files to leave out. */
  claudeMdExcludes?: string[];
  context?: Partial<ContextSettings>;
  maxTurns?: number;
  maxBudgetUsd?: number;
  tui?: "fullscreen" | "inline";
  theme?: "auto" | "dark" | "light";
  /** The language of replies, by name or code. The interface follows it if it can. */
  language?: string;
  /** With `newline`, Enter adds a line and Alt+Enter sends. */
  enterKey?: "send" | "newline";
  /** False leaves the mouse to the terminal. */
  mouse?: boolean;
  notifications?: "auto" | "bell" | "off";
  statusLine?: { type: "command"; command: string; padding?: number; refreshInterval?: number };
  /** The agent file that the main conversation runs as. */
  agent?: string;
  skillOverrides?: Record<string, string>;
  disableSkillShellExecution?: boolean;
  enabledPlugins?: JsonObject;
  extraKnownMarketplaces?: JsonObject;
  pluginConfigs?: JsonObject;
  /** From the managed settings alone: the only marketplace sources that may be used, and those that may not. */
  strictKnownMarketplaces?: unknown;
  blockedMarketplaces?: unknown;
  searxngUrl?: string;
  memory?: {
    /** False turns memory off. */
    enabled?: boolean;
    /** Lets the profile and the diary into sessions that work in a git repository. */
    inRepositories?: boolean;
    /** `provider/id`. Turns semantic search on. */
    embeddingModel?: string;
  };
  /** What `haru connect` set up, without the secrets. Named as `telegram`, or with an account, as `mail/work`. */
  connections?: Record<string, JsonObject>;
  /** The most that schedules may spend in a day. */
  dailyBudgetUsd?: number;
  /** From merging: Claude Code's `model`, which counts only when the provider is Anthropic anyway. */
  anthropicModel?: string;
  /** From merging: a role that one file sets within the provider of another's `model`. */
  modelRole?: string;
}

/** A second one of these would silently replace the guards or servers in the first. */
export const GUARD_KEYS: readonly string[] = [
  "permissions",
  "permissions.deny",
  "permissions.ask",
  "hooks",
  "hooks.PreToolUse",
  "mcpServers",
];

function settingsFile(haruHome: string): JsonFile<Settings> {
  return {
    path: join(haruHome, "settings.json"),
    empty: {},
    singleKeys: GUARD_KEYS,
    schema: async () => (await import("./schemas.ts")).settingsSchema,
  };
}

export function loadSettings(haruHome: string): Promise<Settings> {
  return readJsonFile(settingsFile(haruHome));
}

export function updateSettings(haruHome: string, change: (current: Settings) => Settings): Promise<void> {
  return updateJsonFile(settingsFile(haruHome), change);
}
