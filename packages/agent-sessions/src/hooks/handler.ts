import { LONGEST_TIMER_MS } from "@haru/agent-core";
import type { EventName } from "./events.ts";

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

export type PromptHandler = Common & { type: "prompt"; prompt: string; model?: string; continueOnBlock?: boolean };

export type Handler =
  | CommandHandler
  | HttpHandler
  | PromptHandler
  | (Common & { type: "agent"; prompt: string })
  | (Common & { type: "mcp_tool"; server: string; tool: string });

/** How a handler's run ended. Every type of handler answers as a command would. */
export type Ending = { code: number; stdout: string; stderr: string } | { failure: string };

const PROMPT_EVENTS = /^(PreToolUse|PermissionRequest|PostToolUse(Failure)?|UserPromptSubmit|(Subagent)?Stop)$/;

export function describeHandler(handler: Handler): string {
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
  if (handler.type === "agent" || handler.type === "mcp_tool") return `${handler.type} hooks`;
  if (handler.type === "command" && handler.shell === "powershell") return "powershell hooks";
  return handler.type === "prompt" && !PROMPT_EVENTS.test(event) ? `prompt hooks on ${event}` : undefined;
}

export function timeoutMsOf(event: EventName, handler: Handler): number {
  if (event === "SessionEnd") return Math.min(handler.timeout || 1.5, 60) * 1000;
  const usual = handler.type === "prompt" || event === "UserPromptSubmit" ? 30 : 600;
  return Math.min((handler.timeout || usual) * 1000, LONGEST_TIMER_MS);
}
