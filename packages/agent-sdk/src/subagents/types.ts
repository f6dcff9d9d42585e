import type { ToolOutput } from "@haru/agent-core";
import type { AgentCheck, Prompt } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Extension } from "../extension.ts";
import type { AgentDefinition } from "./definition.ts";
import type { Outfitter } from "./outfitter.ts";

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
  readonly outfitter: Outfitter;
  list(): AgentListing[];
  /** The agent that the session's own conversation runs as, if one was named. */
  sessionAgent(): Promise<AgentDefinition | undefined>;
  /** Runs an `agent` hook's checker, and gives its last reply. */
  check(check: AgentCheck, parent: Agent, signal: AbortSignal): Promise<string>;
  /** Gives the subagent's report, with what it really did. Throws if it cannot start. */
  run(task: SubagentTask, parent: Agent, signal: AbortSignal): Promise<ToolOutput>;
}
