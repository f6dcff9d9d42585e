import { type JsonObject, LONGEST_TIMER_MS } from "@haru/agent-core";
import type { EventName } from "./events.ts";
import type { ConfiguredHook } from "./types.ts";

type Common = {
  /** In seconds. */
  timeout?: number;
  /** A permission rule that the call must match. */
  if?: string;
  onFailure?: string;
};

export type CommandHandler = Common & {
  type: "command";
  command: string;
  args?: string[];
  shell?: string;
  async?: boolean;
  asyncRewake?: boolean;
};

export type HttpHandler = Common & {
  type: "http";
  url: string;
  headers?: Record<string, string>;
  allowedEnvVars?: string[];
};

export type PromptHandler = Common & {
  type: "prompt" | "agent";
  prompt: string;
  model?: string;
  continueOnBlock?: boolean;
};

export type McpToolHandler = Common & { type: "mcp_tool"; server: string; tool: string; input?: JsonObject };

export type WrittenHandler = CommandHandler | HttpHandler | PromptHandler | McpToolHandler;

export type Handler = Pick<ConfiguredHook, "variables"> &
  (WrittenHandler | (Common & { type: "callback"; callback: NonNullable<ConfiguredHook["callback"]> }));

/** How a handler's run ended. Every type of handler answers as a command would. */
export type Ending = { code: number; stdout: string; stderr: string } | { failure: string };

const PROMPT_EVENTS = /^(PreToolUse|PermissionRequest|PostToolUse(Failure)?|UserPromptSubmit|(Subagent)?Stop)$/;

export function handlerOf({ handler, variables, callback }: ConfiguredHook): Handler {
  const written = handler as WrittenHandler;
  return callback ? { ...written, type: "callback", callback } : { ...written, variables };
}

export function describeHandler(handler: Handler): string {
  if (handler.type === "callback") return "callback";
  if (handler.type === "command") return [handler.command, ...(handler.args ?? [])].join(" ");
  if (handler.type === "mcp_tool") return `${handler.server} ${handler.tool}`;
  return handler.type === "http" ? handler.url : handler.prompt;
}

export function isAsync(handler: Handler): boolean {
  return handler.type === "command" && Boolean(handler.async || handler.asyncRewake);
}

/** Whether the handler can stop a tool call. */
export function isGuard(event: string, handler: Handler): boolean {
  return event === "PreToolUse" && !isAsync(handler);
}

/** The kind of hook that this is, if haru does not run that kind. */
export function unsupportedKind(event: string, handler: Handler): string | undefined {
  if (handler.type === "command" && handler.shell === "powershell") return "powershell hooks";
  const asksModel = handler.type === "prompt" || handler.type === "agent";
  return asksModel && !PROMPT_EVENTS.test(event) ? `${handler.type} hooks on ${event}` : undefined;
}

export function timeoutMsOf(event: EventName, handler: Handler): number {
  if (event === "SessionEnd") return Math.min(handler.timeout || 1.5, 60) * 1000;
  const isQuick = handler.type === "prompt" || event === "UserPromptSubmit";
  const usual = handler.type === "agent" ? 60 : isQuick ? 30 : 600;
  return Math.min((handler.timeout || usual) * 1000, LONGEST_TIMER_MS);
}
