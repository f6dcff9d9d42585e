import type { Budget, Checkpoints, Compactor, Conversation, Gate, Timeline } from "@haru/agent-sessions";
import type { Lifecycle } from "./lifecycle.ts";
import type { Models } from "./models.ts";

/** The parts of one open session. */
export interface SessionParts {
  cwd: string;
  /** The session's file. Undefined when it is not kept. */
  path: string | undefined;
  models: Models;
  timeline: Timeline;
  conversation: Conversation;
  compactor: Compactor;
  gate: Gate;
  lifecycle: Lifecycle;
  checkpoints: Checkpoints;
  budget: Budget;
  /** Ends every process, and lets go of the file. */
  close(): Promise<void>;
}
