import type { Agent } from "../agent.ts";

/** What both the context and the gate are built on. */
export type Base = Omit<Agent, "lifecycle" | "compactor" | "conversation" | "gate" | "approve" | "afterTurn" | "close">;
