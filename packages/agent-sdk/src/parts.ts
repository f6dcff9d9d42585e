import type { Model } from "@haru/agent-core";
import type { Checkpoints, Compactor, Timeline } from "@haru/agent-sessions";

/** The parts of one open session. */
export interface SessionParts {
  cwd: string;
  model: Model;
  timeline: Timeline;
  checkpoints: Checkpoints;
  compactor: Compactor;
}
