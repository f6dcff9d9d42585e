import type { Tool, ToolCall, ToolResult, ToolSpec, TurnEnd } from "@haru/agent-core";
import type { Attachment, ContextSource, Entry, ReplyFilter } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Command } from "./commands/command.ts";

/** Something that `@` can name besides a file. */
export interface Mention {
  /** Without the `@`. */
  name: string;
  description?: string;
  attach(agent: Agent, signal: AbortSignal): Promise<Attachment>;
}

/** What a feature adds to a session. Skills, subagents, plugins and MCP all join this way. It outlasts `/clear`. */
export interface Extension {
  /** Shown in every request. Asked before each one; a change in their names starts a new prefix. */
  tools?(agent: Agent): Tool[];
  /** Shown if they are there when the prefix is frozen. They may come and go. */
  optionalTools?(agent: Agent): Tool[];
  /** Whether a resumed session shows one of its tools in a form that no longer holds. A new prefix then starts. */
  outdates?(shown: ToolSpec[]): boolean;
  /** Finds a tool by name, whether or not the model was shown it. */
  findTool?(name: string, agent: Agent): Tool | undefined;
  /** Asked once for each agent. */
  sources?(agent: Agent): ContextSource[];
  /** Asked once for each agent. */
  replyFilter?(agent: Agent): ReplyFilter;
  commands?(): Command[];
  /** Says why there is no such command just now, if it is one that the extension could have. */
  explainMissing?(command: string): Promise<string | undefined>;
  mentions?(): Mention[];
  /** Awaited before each prompt is looked at, so that loading need not hold up the session's start. */
  ready?(signal: AbortSignal): Promise<void>;
  /**
   * Sees each prompt that is not a command, once its hooks have passed it and it is stored, and gives what goes with
   * it. One that has answered the prompt itself calls `agent.conversation.conclude()`, and later ones are skipped.
   */
  intercept?(prompt: { text: string; isQueued: boolean }, agent: Agent, signal: AbortSignal): Promise<Attachment[]>;
  /** Told of each call of any agent, run or not, once its result is stored. It may issue a receipt, or conclude. */
  callEnded?(call: ToolCall, result: ToolResult, agent: Agent): void;
  /** Told of each turn of the session's own agent, just before its end is recorded. It may still add a receipt. */
  turnEnded?(turn: { entries: readonly Entry[]; end: TurnEnd }, agent: Agent): Promise<void> | void;
  /** Told of the paths of each call that succeeded. */
  touched?(paths: string[]): void;
  /** The settings or the plugins have been read again. */
  reload?(): Promise<void>;
  close?(): Promise<void>;
}
