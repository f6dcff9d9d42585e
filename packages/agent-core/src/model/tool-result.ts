import type { Content, ToolCall, ToolMessage } from "./messages.ts";

export interface DiffHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each begins with a space, `+` or `-`, and has no line ending. */
  lines: string[];
}

export interface Todo {
  content: string;
  status: "pending" | "in_progress" | "completed";
  /** How it reads while in progress, such as "Running the tests". */
  activeForm?: string;
}

/** What a subagent did, by its own timeline. */
export interface AgentReport {
  type: "agent";
  agentId: string;
  agentType: string;
  /** The reason of its turn's end. Only `completed` means that it finished. */
  end: string;
  calls: number;
  commands: { command: string; exitCode: number | null }[];
  /** Its calls that were not permitted, and its subagents'. */
  denied?: ToolCall[];
  tokens: number;
  durationMs: number;
}

/** What a screen draws and a receipt counts. The model never sees it. */
export type ToolDetails =
  | { type: "diff"; path: string; created: boolean; hunks: DiffHunk[] }
  /** For an approval: several files at once, and haru's own sentences about them. */
  | { type: "changes"; files: { path: string; hunks: DiffHunk[] }[]; facts: string[] }
  | { type: "command"; command: string; exitCode: number | null; jobId?: string }
  | { type: "plan"; text: string }
  | { type: "todos"; todos: Todo[] }
  | AgentReport
  | { type: "summary"; text: string };

export interface ToolOutput {
  content: Content[];
  isError?: boolean;
  details?: ToolDetails;
  /** This output holds text that strangers wrote, though the tool's need not. */
  outsideText?: boolean;
  /** The user said a plain "no" to something inside the call, which ends the turn. */
  declined?: boolean;
}

export interface ToolResult {
  message: ToolMessage;
  details?: ToolDetails;
  /** The call was not permitted, and did not run. */
  denied?: boolean;
  /** It holds mail, web or other text that a stranger wrote. */
  outsideText?: boolean;
  /** The user said a plain "no" to something inside the call. */
  declined?: boolean;
  /** A hook ended the turn here, for this reason. */
  halt?: string;
}

export function errorResult(call: ToolCall, text: string): ToolResult {
  return {
    message: { role: "tool", callId: call.id, name: call.name, content: [{ type: "text", text }], isError: true },
  };
}
