import type { Approver, Effort, Model, ToolCall, TurnEnd, Usage } from "@haru/agent-core";
import type { PermissionMode } from "@haru/agent-sessions";

export interface SessionOptions {
  /** The project folder. */
  cwd: string;
  /** The only environment that the session reads: HOME, HARU_HOME, keys and base URLs. */
  env: Record<string, string | undefined>;
  /** `provider/id`, or a model of your own. By default, the user's setting or the first provider with a key. */
  model?: string | Model;
  effort?: Effort;
  permissionMode?: PermissionMode;
  /** Without one, whatever needs approval is denied. */
  approve?: Approver;
  /** Requests to the model in one turn. */
  maxRounds?: number;
}

/** One turn, computed from the timeline. */
export interface TurnResult {
  end: TurnEnd;
  /** The text of the last reply. */
  text: string;
  rounds: number;
  usage: Usage;
  denials: ToolCall[];
  durationMs: number;
  modelDurationMs: number;
}

export interface SessionTotals {
  usage: Usage;
  /** The size of the conversation at the last reply. */
  contextTokens: number;
}
