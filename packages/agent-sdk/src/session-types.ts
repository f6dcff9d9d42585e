import type { Approver, Chooser, Effort, Model, Tool, ToolCall, TurnEnd, Usage } from "@haru/agent-core";
import type { ContextMeter, PermissionMode, SessionChoice, TurnSummary } from "@haru/agent-sessions";
import type { CommandResult } from "./commands/command.ts";

export interface SessionOptions extends SessionChoice {
  /** The project folder. */
  cwd: string;
  /** The only environment that the session reads: HOME, HARU_HOME, keys and base URLs. */
  env: Record<string, string | undefined>;
  /** `provider/id`, or a model of your own. By default, the resumed session's, the user's setting, or the first with a key. */
  model?: string | Model;
  effort?: Effort;
  /** Offered beside the built-in tools. */
  tools?: Tool[];
  permissionMode?: PermissionMode;
  allowedTools?: string[];
  disallowedTools?: string[];
  addDirs?: string[];
  /** Trusts the folder's hooks, allow rules and environment for this session, without asking. */
  trust?: boolean;
  /** Without one, whatever needs approval is denied. */
  approve?: Approver;
  /** Asked about trust while the session is created, and by commands. Without one, a folder stays untrusted. */
  choose?: Chooser;
  /** Requests to the model in one turn. */
  maxRounds?: number;
  maxBudgetUsd?: number;
}

/** One turn, computed from the timeline. */
export interface TurnResult {
  end: TurnEnd;
  /** The text of the last reply, or a command's output. */
  text: string;
  /** Present when the prompt was a slash command that succeeded. */
  command?: CommandResult;
  rounds: number;
  usage: Usage;
  /** By `provider/id`. */
  usageByModel: Record<string, Usage>;
  denials: ToolCall[];
  summary: TurnSummary;
  durationMs: number;
  modelDurationMs: number;
}

export interface SessionTotals {
  usage: Usage;
  context: ContextMeter;
}
