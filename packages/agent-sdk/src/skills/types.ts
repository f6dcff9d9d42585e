import type { Attachment } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Extension } from "../extension.ts";

export interface SkillListing {
  name: string;
  description: string;
  path: string;
}

export interface Skills extends Extension {
  list(): SkillListing[];
  /** A skill's text, for a subagent that starts with it. Throws if there is no such skill. */
  preload(name: string, topic: string, agent: Agent, signal: AbortSignal): Promise<Attachment[]>;
}
