import type { AgentEvent } from "@haru/agent-core";
import type { PermissionMode, SessionChoice, Settings, Wish } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Command } from "./commands/command.ts";
import type { Setup } from "./configure.ts";
import type { Extension } from "./extension.ts";
import type { Mcp } from "./mcp/types.ts";
import type { SessionOptions } from "./session-types.ts";
import type { Skills } from "./skills/types.ts";
import type { Subagents } from "./subagents/types.ts";

/** What commands and extensions see of their session. */
export interface Host {
  readonly options: SessionOptions;
  /** Replaced by `reload`, so do not keep it. */
  readonly setup: Setup;
  /** The session's own conversation. Replaced by `reopen`, and not there yet while extensions are being made. */
  readonly agent: Agent;
  readonly extensions: Extension[];
  readonly skills: Skills;
  readonly subagents: Subagents;
  readonly mcp: Mcp;
  commands(): Command[];
  mode(): PermissionMode;
  setMode(mode: PermissionMode): void;
  emit(event: AgentEvent): void;
  warn(text: string): void;
  /** Whether the user agrees to what a project's file asks for. Asks once if anybody can be asked, and remembers. */
  consent(title: string, wishes: Wish[], signal: AbortSignal): Promise<boolean>;
  /** Changes the user's settings file, and takes the result into use. */
  saveSettings(change: (current: Settings) => Settings): Promise<void>;
  /** Saves allow rules for this project and takes them into use, without reading any other file again. */
  allowForGood(rules: string[]): Promise<void>;
  /** Reads the settings and the plugins again. */
  reload(): Promise<void>;
  /** Leaves this conversation for a new, a resumed or a forked one. */
  reopen(choice: Pick<SessionChoice, "resume" | "fork" | "name">): Promise<void>;
}
