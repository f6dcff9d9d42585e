import type { Agent } from "../agent.ts";

/** What both the context and the gate are built on. */
export type Base = Pick<
  Agent,
  "workspace" | "shell" | "models" | "timeline" | "permissions" | "hooks" | "checkpoints" | "tools" | "mode" | "emit"
>;
