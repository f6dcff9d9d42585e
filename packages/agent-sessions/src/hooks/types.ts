import type { AgentIdentity, Effort, JsonObject, Model, ToolCall, ToolResult } from "@haru/agent-core";
import type { PermissionMode } from "../permissions/modes.ts";
import type { Permissions } from "../permissions/types.ts";
import type { Timeline } from "../timeline/timeline.ts";

/** One handler from a settings file, as written. Its fields have been checked against the settings schema. */
export interface ConfiguredHook {
  event: string;
  matcher?: string;
  handler: JsonObject;
  /** The file that it came from. */
  source: string;
  /** A plugin's or skill's variables: exported to a command, and put in for `${NAME}` in its `command` and `args`. */
  variables?: Record<string, string>;
  /** Runs in place of `handler`, which is then `{type: "callback"}`: takes a hook's input and gives its JSON output. */
  callback?(input: JsonObject, signal: AbortSignal): Promise<JsonObject>;
}

/** What happened, in haru's terms. `call.input` is what would run. */
export type HookEvent =
  | { name: "PreToolUse"; call: ToolCall }
  | { name: "PermissionRequest"; call: ToolCall; suggestions: string[] }
  | { name: "PostToolUse" | "PostToolUseFailure"; call: ToolCall; result: ToolResult; durationMs: number }
  | { name: "UserPromptSubmit"; prompt: string }
  | { name: "SessionStart"; source: "startup" | "resume" | "clear" | "compact" | "fork" }
  | { name: "SessionEnd"; reason: "clear" | "resume" | "prompt_input_exit" | "other" }
  | { name: "Stop"; lastMessage: string; isRepeat: boolean }
  | { name: "SubagentStart"; agentId: string; agentType: string }
  | { name: "SubagentStop"; agentId: string; agentType: string; lastMessage: string; isRepeat: boolean }
  | { name: "PreCompact"; trigger: "manual" | "auto"; focus?: string }
  | { name: "Notification"; kind: "permission_prompt" | "idle_prompt"; message: string };

/** What all of an event's handlers said, together. Messages for the user have been shown already. */
export interface HookOutcome {
  /** `continue: false`: end the turn, for this reason. It outranks the rest. */
  halt?: string;
  /** The event's own kind of block: discard the prompt, refuse the compaction, keep going, or tell the model. */
  block?: string;
  /** Text for the model. */
  context: string[];
  /** PreToolUse and PermissionRequest only. Exit code 2 arrives here as `deny`; a guard that broke, as `ask`. */
  permission?: { decision: "allow" | "ask" | "deny"; reason: string; isBrokenGuard?: boolean };
  updatedInput?: JsonObject;
  /** PostToolUse: what the model reads in place of the result's text. */
  updatedOutput?: string;
}

/** What an `agent` handler asks. */
export interface AgentCheck {
  system: string;
  prompt: string;
  model: string;
}

export interface HooksOptions {
  hooks: ConfiguredHook[];
  /** Set inside a subagent. */
  agent?: AgentIdentity;
  /** Runs an `agent` handler's checker, and gives its last reply. */
  askAgent?(check: AgentCheck, signal: AbortSignal): Promise<string>;
  /** Runs an `mcp_tool` handler, and gives the result's text. */
  callMcpTool?(server: string, tool: string, input: JsonObject, signal: AbortSignal): Promise<string>;
  /** The project. */
  cwd: string;
  /** The commands' environment. What a hook exports through `CLAUDE_ENV_FILE` is assigned into it. */
  env: Record<string, string>;
  timeline: Timeline;
  outputDir: string;
  mode(): PermissionMode;
  /** Where the next command would start. */
  directory(): string;
  effort?(): Effort | undefined;
  model(name?: string): Promise<Model>;
  matches: Permissions["matches"];
  warn(text: string): void;
}

/** What differs inside a subagent. */
export type SubagentScope = Pick<
  HooksOptions,
  "agent" | "timeline" | "outputDir" | "directory" | "effort" | "askAgent"
>;

export interface Hooks {
  /** Never throws, and costs nothing when no handler matches. */
  run(event: HookEvent, signal: AbortSignal): Promise<HookOutcome>;
  /** Gives a function that takes the hooks out again. */
  add(hooks: ConfiguredHook[]): () => void;
  list(): ConfiguredHook[];
  /** Brings the conversation's copy in Claude Code's format up to date, and gives its path. */
  transcript(): Promise<string>;
  /** The hooks of a subagent: these, and whatever is added there. */
  within(scope: SubagentScope): Hooks;
  /** Ends every handler that is still running. */
  close(): Promise<void>;
}

export type HookEntry = {
  type: "hook";
  event: string;
  /** The command, URL or prompt, shortened. */
  handler: string;
  callId?: string;
  /** A few words, such as `denied: no rm` or `timed out`. */
  outcome: string;
  durationMs: number;
};
