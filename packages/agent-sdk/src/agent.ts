import type { AgentEvent, AgentIdentity, Approver, ShellTools, Tool, Workspace } from "@haru/agent-core";
import type {
  Budget,
  Checkpoints,
  Compactor,
  Conversation,
  Gate,
  Hooks,
  PermissionMode,
  Permissions,
  Timeline,
} from "@haru/agent-sessions";
import type { Lifecycle } from "./lifecycle.ts";
import type { Models } from "./models.ts";
import type { Bound } from "./wiring/bounds.ts";

/** One conversation and its parts: the session's own, or a subagent's. */
export interface Agent {
  /** Undefined for the session's own. */
  identity?: AgentIdentity;
  cwd: string;
  /** The timeline's file. Undefined when it is not kept. */
  path: string | undefined;
  workspace: Workspace;
  models: Models;
  timeline: Timeline;
  conversation: Conversation;
  compactor: Compactor;
  gate: Gate;
  permissions: Permissions;
  hooks: Hooks;
  lifecycle: Lifecycle;
  checkpoints: Checkpoints;
  budget: Budget;
  shell: ShellTools;
  /** Undefined where nobody can be asked. */
  approve: Approver | undefined;
  /** What is to be undone when the running turn ends, such as a skill's grants. */
  afterTurn: (() => void)[];
  /** What is to be ended with the agent, such as its own servers. */
  afterClose: (() => Promise<void>)[];
  /** What limits its tools. `permissions` enforces them. */
  bounds: Bound[];
  /** Its own tools that are shown if they are there when the prefix is frozen. */
  optionalTools: Tool[];
  /** The tools that every request shows. */
  tools(): Tool[];
  mode(): PermissionMode;
  /** Whether it, or an agent above it, has read text that strangers wrote. */
  hasOutsideText(): boolean;
  emit(event: AgentEvent): void;
  /** Ends every process, and lets go of the file. */
  close(): Promise<void>;
}
