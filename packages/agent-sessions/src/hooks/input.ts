import { type JsonObject, textOf } from "@haru/agent-core";
import { toolInput, toolResponse } from "./tool-shapes.ts";
import type { HookEvent, HooksOptions } from "./types.ts";

/** The two differ inside a subagent. */
export interface TranscriptPaths {
  session: string;
  own: string;
}

/** The JSON that a handler receives, with Claude Code's field names. */
export function hookInput(event: HookEvent, options: HooksOptions, transcripts: TranscriptPaths): string {
  const { agent } = options;
  const level = options.effort?.();
  return wellFormedJson({
    session_id: options.timeline.sessionId,
    transcript_path: transcripts.session,
    cwd: options.directory(),
    permission_mode: options.mode(),
    ...(level && { effort: { level } }),
    hook_event_name: event.name,
    ...("call" in event && { tool_name: event.call.name, tool_input: toolInput(event.call, options) }),
    ...(agent && { agent_id: agent.id, agent_type: agent.type }),
    ...("agentId" in event && { agent_id: event.agentId, agent_type: event.agentType }),
    ...fieldsOf(event, options, transcripts.own),
  });
}

/** jq and Python choke on half a character. */
export function wellFormedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner) => (typeof inner === "string" ? inner.toWellFormed() : inner));
}

function fieldsOf(event: HookEvent, options: HooksOptions, transcriptPath: string): JsonObject {
  switch (event.name) {
    case "PreToolUse":
      return { tool_use_id: event.call.id };
    case "PermissionRequest":
      return { permission_suggestions: event.suggestions.map(suggestionOf) };
    case "PostToolUse":
    case "PostToolUseFailure": {
      const common = { tool_use_id: event.call.id, duration_ms: Math.round(event.durationMs) };
      if (event.name === "PostToolUse")
        return { ...common, tool_response: toolResponse(event.call, event.result, options, event.durationMs) };
      const error = textOf(event.result.message);
      return { ...common, error, is_interrupt: error.startsWith("Interrupted") };
    }
    case "UserPromptSubmit":
      return { prompt: event.prompt };
    case "SessionStart":
      return { source: event.source };
    case "SessionEnd":
      return { reason: event.reason };
    case "SubagentStart":
      return {};
    case "Stop":
    case "SubagentStop":
      return {
        stop_hook_active: event.isRepeat,
        last_assistant_message: event.lastMessage,
        ...(event.name === "SubagentStop" && { agent_transcript_path: transcriptPath }),
      };
    case "PreCompact":
      return { trigger: event.trigger, custom_instructions: event.focus ?? "" };
    case "Notification":
      return { notification_type: event.kind, message: event.message, title: "haru" };
  }
}

function suggestionOf(rule: string): JsonObject {
  const [, toolName = rule, ruleContent] = /^([^(]+)\((.*)\)$/s.exec(rule) ?? [];
  const rules = [{ toolName, ...(ruleContent !== undefined && { ruleContent }) }];
  return { type: "addRules", rules, behavior: "allow", destination: "localSettings" };
}
