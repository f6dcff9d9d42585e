import { randomUUID } from "node:crypto";
import {
  type AssistantMessage,
  type Content,
  type InteractiveSession,
  type ModelError,
  NO_USAGE,
  type Usage,
} from "@haru/agent-sdk";
import manifest from "../../../../../package.json" with { type: "json" };
import { wireUsage } from "../json-result.ts";
import { modelId } from "../usage-totals.ts";

// haru's own types in the form of the Messages API and of Claude Code's stream, whatever the provider.

export type Block = AssistantMessage["content"][number];

export const NO_STOP = { stop_reason: null, stop_sequence: null, stop_details: null, container: null };

const ERRORS: Record<ModelError["kind"], string> = {
  auth: "authentication_failed",
  quota: "billing_error",
  rate_limit: "rate_limit",
  overflow: "invalid_request",
  request: "invalid_request",
  server: "server_error",
  network: "unknown",
  timeout: "unknown",
  aborted: "unknown",
};

export function wireError({ kind, status }: ModelError): string {
  return status === 529 ? "overloaded" : ERRORS[kind];
}

export function newMessageId(): string {
  return `msg_${randomUUID().replaceAll("-", "")}`;
}

export function wireMessage(id: string, model: string, blocks: Block[], usage: Usage = NO_USAGE): object {
  const open = { ...NO_STOP, context_management: null, diagnostics: null, usage: wireUsage(usage) };
  return { id, type: "message", role: "assistant", model: modelId(model), content: blocks.map(wireBlock), ...open };
}

export function wireBlock(block: Block | Content): object {
  switch (block.type) {
    case "text":
      return { type: "text", text: block.text, citations: null };
    case "image":
      return { type: "image", source: { type: "base64", media_type: block.mediaType, data: block.data } };
    case "reasoning":
      return { type: "thinking", thinking: block.text, signature: "" };
    case "tool_call":
      return { type: "tool_use", id: block.id, name: block.name, input: block.input };
  }
}

export function initLine({ host, cwd, model, permissionMode, commands }: InteractiveSession): object {
  const { conversation, permissions } = host.agent;
  const tools = [...conversation.upcomingPrefix().tools, ...host.mcp.allTools()].map(({ name }) => name);
  return {
    type: "system",
    subtype: "init",
    cwd,
    model: model.id,
    permissionMode,
    tools: [...new Set(tools)].filter((name) => !permissions.hides(name)),
    mcp_servers: host.mcp.servers().map(({ name, status }) => ({ name, status })),
    slash_commands: commands.map(({ name }) => name),
    skills: host.options.slashCommands === false ? [] : host.skills.list().map(({ name }) => name),
    agents: host.subagents.list().map(({ name }) => name),
    plugins: host.setup.plugins.map(({ name, root }) => ({ name, path: root })),
    output_style: "default",
    apiKeySource: model.provider === "anthropic" && host.options.env.ANTHROPIC_API_KEY ? "ANTHROPIC_API_KEY" : "none",
    claude_code_version: manifest.version,
  };
}
