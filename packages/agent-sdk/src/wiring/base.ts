import type { Effort, Workspace } from "@haru/agent-core";
import type { Hooks, PermissionMode, Permissions, Timeline } from "@haru/agent-sessions";
import type { Setup } from "../configure.ts";
import type { Models } from "../models.ts";
import type { SessionOptions } from "../session-types.ts";

/** What the parts need from the session that owns them. */
export interface Owner {
  mode(): PermissionMode;
  leavePlanMode(): void;
  warn(text: string): void;
}

/** What both the context and the gate are built on. */
export interface Base extends Owner {
  options: SessionOptions;
  setup: Setup;
  workspace: Workspace & { shellDirectory(): string };
  models: Models;
  effort: Effort | undefined;
  timeline: Timeline;
  permissions: Permissions;
  hooks: Hooks;
}
