import type {
  Approver,
  Asker,
  Chooser,
  Effort,
  JsonObject,
  Model,
  Receipt,
  Tool,
  ToolCall,
  TurnEnd,
  Usage,
} from "@haru/agent-core";
import type {
  ConfiguredHook,
  ContextMeter,
  ContextSource,
  PermissionMode,
  SessionChoice,
  SettingSource,
  TurnSummary,
} from "@haru/agent-sessions";
import type { Command, CommandResult } from "./commands/command.ts";
import type { Extension } from "./extension.ts";
import type { Host } from "./host.ts";
import type { HostedServer } from "./mcp/types.ts";
import type { Provider } from "./providers.ts";

export interface SessionOptions extends SessionChoice {
  /** The project folder. */
  cwd: string;
  /** The only environment that the session reads: HOME, HARU_HOME, keys and base URLs. */
  env: Record<string, string | undefined>;
  /** `provider/id`, or a model of your own. By default, the resumed session's, the user's setting, or the first with a key. */
  model?: string | Model;
  effort?: Effort;
  /** More sources of models, by the name that goes before the `/`. */
  providers?: Record<string, Provider>;
  /** Offered beside the built-in tools. */
  tools?: Tool[];
  /** The names of the built-in tools to offer. By default, all. */
  builtInTools?: string[];
  /** These win over built-in commands and skills of the same name. */
  commands?: Command[];
  /** False makes every prompt plain text, whatever it begins with. */
  slashCommands?: boolean;
  /** The only skills that the model is offered. By default, all. The user can still start any. */
  skills?: string[];
  sources?: ContextSource[];
  hooks?: ConfiguredHook[];
  extensions?: ((host: Host) => Extension | Extension[])[];
  /** Replaces haru's own. */
  systemPrompt?: string;
  appendSystemPrompt?: string;
  /** Subagents by name, with the fields of an agent file and `prompt` for its body. */
  agents?: Record<string, JsonObject>;
  /** The agent that the conversation itself runs as. */
  agent?: string;
  /** Plugins to load from these folders, without installing them. */
  pluginDirs?: string[];
  /** More MCP servers: each is a file's path or JSON text, in the form of `.mcp.json`. */
  mcpConfig?: string[];
  /** Uses no server but those of `mcpConfig` and `hostedServers`. */
  strictMcpConfig?: boolean;
  hostedServers?: Record<string, HostedServer>;
  /** Whether a turn waits for servers that are still starting. By default it does, unless there is `choose`. */
  waitsForServers?: boolean;
  /** Settings for this session, as JSON text or a file's path. Only managed settings outrank them. */
  settings?: string;
  /** The levels whose settings, skills, agents and instruction files count. By default, all. */
  settingSources?: SettingSource[];
  /** Looks for no hooks, skills, agents, plugins, servers or instruction files. Those given here still count. */
  bare?: boolean;
  permissionMode?: PermissionMode;
  allowedTools?: string[];
  disallowedTools?: string[];
  addDirs?: string[];
  /** False takes no allow rule and no working directory from a settings file, and lets hooks refuse but not approve. */
  inheritsRights?: boolean;
  /** Trusts the folder's hooks, allow rules and environment for this session, without asking. */
  trust?: boolean;
  /** Without one, whatever needs approval is denied. */
  approve?: Approver;
  /** Asked about trust while the session is created, and by commands. Without one, a folder stays untrusted. */
  choose?: Chooser;
  /** Puts open questions to the user, from the model and from commands. */
  ask?: Asker;
  /** Where the user is, such as `terminal`. Each prompt records it. */
  channel?: string;
  /** Folders whose latest sessions `/resume` offers beside this folder's. */
  offeredFolders?: string[];
  /** Requests to the model in one turn. */
  maxRounds?: number;
  maxBudgetUsd?: number;
}

/** What a program gives. `cwd` and `env` are the process's unless it says otherwise. */
export interface CreateOptions extends Partial<SessionOptions> {
  /** Aborting it stops the running turn and closes the session. */
  signal?: AbortSignal;
}

export interface TurnOptions {
  /** For a prompt that the user did not write: nothing in it is taken as a command or a mention. */
  isVerbatim?: boolean;
  /** Aborting it interrupts this turn alone. */
  signal?: AbortSignal;
}

/** One turn, computed from the timeline. */
export interface TurnResult {
  end: TurnEnd;
  /** The turn's receipts, what programs said and the last reply, in their order. Or a command's output. */
  text: string;
  /** The first turn after a crash also has those that were written on resume. */
  receipts: Receipt[];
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
