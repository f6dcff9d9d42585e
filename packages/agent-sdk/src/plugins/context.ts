import type { Asker, Chooser, Environment } from "@haru/agent-core";
import type { PluginPlace } from "./layout.ts";

/** What a front end gives the plugin commands. */
export interface PluginAccess {
  cwd: string;
  env: Environment;
  signal: AbortSignal;
  /** Absent where nobody can be asked. */
  choose?: Chooser;
  ask?: Asker;
  progress(text: string): void;
  warn(text: string): void;
}

export interface PluginContext extends PluginAccess, PluginPlace {
  /** How the user calls these commands, for hints. */
  command: "/plugin" | "haru plugin";
  /** Takes what was saved into use, and renews `configuration`. */
  reload(): Promise<void>;
}
