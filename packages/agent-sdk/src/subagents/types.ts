import type { ToolOutput } from "@haru/agent-core";
import type { Prompt } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Extension } from "../extension.ts";

export interface AgentListing {
  name: string;
  description: string;
  model?: string;
  /** Its file, or where else it came from. */
  source: string;
}

export interface SubagentTask {
  /** By default, `general-purpose`. */
  type?: string;
  /** Is given the subagent, so that a forked skill can grant it rules and run commands in it. */
  prompt(subagent: Agent): Prompt;
  model?: string;
  /** The parent's call, under which the subagent's events are sent. */
  callId: string;
}

export interface Subagents extends Extension {
  list(): AgentListing[];
  /** Gives the subagent's report, with what it really did. Throws if it cannot start. */
  run(task: SubagentTask, parent: Agent, signal: AbortSignal): Promise<ToolOutput>;
}
