import type { Content, ToolCall, ToolMessage } from "./messages.ts";

export interface DiffHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each begins with a space, `+` or `-`, and has no line ending. */
  lines: string[];
}

/** What a screen draws and a receipt counts. The model never sees it. */
export type ToolDetails =
  | { type: "diff"; path: string; created: boolean; hunks: DiffHunk[] }
  | { type: "command"; command: string; exitCode: number | null; jobId?: string }
  | { type: "plan"; text: string }
  | { type: "summary"; text: string };

export interface ToolOutput {
  content: Content[];
  isError?: boolean;
  details?: ToolDetails;
}

export interface ToolResult {
  message: ToolMessage;
  details?: ToolDetails;
  /** The call was not permitted, and did not run. */
  denied?: boolean;
  /** It holds mail, web or other text that a stranger wrote. */
  outsideText?: boolean;
  /** A hook ended the turn here, for this reason. */
  halt?: string;
}

export function errorResult(call: ToolCall, text: string): ToolResult {
  return {
    message: { role: "tool", callId: call.id, name: call.name, content: [{ type: "text", text }], isError: true },
  };
}
