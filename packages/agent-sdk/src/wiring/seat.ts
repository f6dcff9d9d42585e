import type { AgentEvent, AgentIdentity, Approver } from "@haru/agent-core";
import type { OpenSession } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Models } from "../models.ts";
import type { Bound } from "./bounds.ts";

/** All that sets one agent apart from another. */
export interface Seat {
  stored: Omit<OpenSession, "source">;
  models: Models;
  /** By default, haru's own. */
  system?: string;
  bounds: Bound[];
  /** It never raises the session's limit. */
  maxRounds?: number;
  omitsInstructions?: boolean;
  /** What would need approval is denied. */
  asksNothing?: boolean;
  /** Absent for the session's own agent. */
  under?: {
    parent: Agent;
    identity: AgentIdentity;
    emit(event: AgentEvent): void;
    /** Undefined where nobody can be asked. */
    approve: Approver | undefined;
    firesHooks: boolean;
  };
}
