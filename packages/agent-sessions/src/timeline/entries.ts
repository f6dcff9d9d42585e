import type { AssistantMessage, ToolResult, ToolSpec, TurnEnd, UserMessage } from "@haru/agent-core";

export const TIMELINE_VERSION = 1;

export type EntryBody =
  | { type: "session"; version: typeof TIMELINE_VERSION; sessionId: string; cwd: string }
  /** The start of every request. It is fixed at the first one, because caches and signed reasoning depend on it. */
  | { type: "prefix"; system: string; tools: ToolSpec[] }
  | { type: "prompt"; message: UserMessage }
  /** Something haru told the model. `topic` says what it was about. */
  | { type: "context"; topic: string; message: UserMessage }
  | { type: "reply"; message: AssistantMessage; durationMs: number }
  | { type: "decision"; callId: string; allowed: boolean; by: "policy" | "user"; reason: string }
  | ({ type: "result" } & ToolResult)
  | { type: "turn_end"; end: TurnEnd };

export type Entry = { id: string; parentId: string | null; time: string } & EntryBody;

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;
