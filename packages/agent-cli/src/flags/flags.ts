import type { Effort, JsonObject, PermissionMode, SettingSource } from "@haru/agent-sdk";

export interface Flags {
  print?: boolean;
  outputFormat: "text" | "json" | "stream-json";
  inputFormat?: "text" | "stream-json";
  verbose?: boolean;
  stdin?: boolean;
  jsonSchema?: JsonObject;
  includePartialMessages?: boolean;
  replayUserMessages?: boolean;
  forwardSubagentText?: boolean;
  model?: string;
  effort?: Effort;
  maxTurns?: number;
  maxBudgetUsd?: number;
  systemPrompt?: string;
  systemPromptFile?: string;
  appendSystemPrompt?: string;
  appendSystemPromptFile?: string;
  permissionMode?: PermissionMode;
  allowDangerouslySkipPermissions?: boolean;
  permissionPromptTool?: string;
  permissionPrompts?: "host" | "none";
  tools?: string[];
  allowedTools?: string[];
  disallowedTools?: string[];
  addDir?: string[];
  trust?: boolean;
  continue?: boolean;
  /** True when no session is named, so that the user picks one. */
  resume?: string | true;
  forkSession?: boolean;
  name?: string;
  sessionId?: string;
  sessionPersistence?: boolean;
  settings?: string;
  settingSources?: SettingSource[];
  pluginDir?: string[];
  mcpConfig?: string[];
  strictMcpConfig?: boolean;
  agents?: Record<string, JsonObject>;
  agent?: string;
  disableSlashCommands?: boolean;
  bare?: boolean;
  memory?: boolean;
  demo?: boolean;
  inline?: boolean;
}
