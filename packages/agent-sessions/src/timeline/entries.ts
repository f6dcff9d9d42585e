import type {
  AssistantMessage,
  JsonObject,
  Receipt,
  ToolCall,
  ToolResult,
  ToolSpec,
  TurnEnd,
  Usage,
  UserMessage,
} from "@haru/agent-core";
import type { CheckpointEntry } from "../checkpoints/entries.ts";
import type { CompactionEntry } from "../context/compaction/entries.ts";
import type { HookEntry } from "../hooks/types.ts";

export const TIMELINE_VERSION = 1;

export type EntryBody =
  | {
      type: "session";
      version: typeof TIMELINE_VERSION;
      sessionId: string;
      cwd: string;
      forkedFrom?: string;
      /** The folder that the model was first told of, if a move to another machine has changed `cwd`. */
      firstCwd?: string;
    }
  | { type: "name"; name: string }
  /** The user chose another model. Its `prefix` waits for the next request. */
  | { type: "model"; model: string }
  /** The session was resumed in another folder. */
  | { type: "moved"; from: string; to: string }
  /**
   * The start of every request. Caches and signed reasoning depend on it, so a new one is written only when the user
   * changes the model or the tools, and the reasoning before it is never sent again. `optional` names the tools
   * that may come and go without that.
   */
  | { type: "prefix"; model: string; system: string; tools: ToolSpec[]; optional?: string[] }
  /** Each prompt is also a checkpoint. `channel` is where the user gave it. */
  | { type: "prompt"; message: UserMessage; channel?: string }
  /**
   * Something haru told the model. `keys` name what it held, so that it is not said twice; `pinned` outlives a summary;
   * with `outsideText`, it holds what strangers wrote.
   */
  | { type: "context"; topic: string; message: UserMessage; keys?: string[]; pinned?: boolean; outsideText?: boolean }
  | { type: "reply"; message: AssistantMessage; durationMs: number }
  /** A reply in whole, for the record alone. The `reply` that follows has none of its prose, and is all that is read. */
  | { type: "withheld"; whole: AssistantMessage }
  | {
      type: "decision";
      callId: string;
      allowed: boolean;
      by: "policy" | "hook" | "user";
      reason: string;
      rule?: string;
    }
  | ({ type: "result" } & ToolResult)
  /** A call that the model did not make: a `!` command, a mention or a skill's inline command. */
  | ({ type: "invocation"; call: ToolCall; subject: string } & ToolResult)
  /** A request outside the conversation, such as a summary. With `agentId`, it is in that subagent's timeline too. */
  | { type: "spend"; purpose: string; model: string; usage: Usage; agentId?: string }
  /** Something for the trace that has no entry of its own. */
  | { type: "note"; topic: "retry" | "budget" | "compaction"; text: string }
  | { type: "receipt"; receipt: Receipt }
  /** The receipt that its call gets if the turn or the process ends before it has another. The latest counts. */
  | { type: "pending"; receipt: Receipt & { callId: string } }
  /** What a program said in the model's place. No model is sent it. */
  | { type: "answer"; text: string; callId?: string }
  /** An extension's own record. No model is sent it. `trace` is its line in `/trace`. */
  | { type: "custom"; kind: string; data: JsonObject; trace?: string }
  | { type: "turn_end"; end: TurnEnd }
  | CheckpointEntry
  | CompactionEntry
  | HookEntry;

export type Entry = { id: string; parentId: string | null; time: string } & EntryBody;

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;
