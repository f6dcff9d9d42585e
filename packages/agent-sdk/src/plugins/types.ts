import type { JsonObject } from "@haru/agent-core";
import type { ConfiguredHook } from "@haru/agent-sessions";

/** An enabled plugin. Every path is absolute, exists, and is inside `root`. */
export interface Plugin {
  /** `name@marketplace`. */
  id: string;
  name: string;
  root: string;
  /** `CLAUDE_PLUGIN_ROOT`, `CLAUDE_PLUGIN_DATA` and `CLAUDE_PLUGIN_OPTION_*`, for its processes. */
  variables: Record<string, string>;
  /** Fills in `${CLAUDE_PLUGIN_ROOT}`, `${CLAUDE_PLUGIN_DATA}` and `${user_config.KEY}` in a skill's or agent's text. */
  substitute(text: string): string;
  /** Each holds a `SKILL.md`. */
  skillFolders: string[];
  /** Markdown files, or folders of them. */
  commandPaths: string[];
  agentPaths: string[];
  hooks: ConfiguredHook[];
  /** MCP entries by their own name, with the plugin's placeholders filled in. */
  servers: Record<string, JsonObject>;
  /** Joins the `PATH` of commands. */
  binFolder?: string;
}
