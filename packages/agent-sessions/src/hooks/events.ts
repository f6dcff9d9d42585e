import type { HookEvent } from "./types.ts";

export type EventName = HookEvent["name"];

export const TOOL_EVENTS: readonly EventName[] = [
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "PostToolUseFailure",
];

/** The events on which a matcher is ignored. */
export const UNMATCHED_EVENTS: readonly EventName[] = ["UserPromptSubmit", "Stop"];

export const EVENTS: readonly EventName[] = [
  ...TOOL_EVENTS,
  ...UNMATCHED_EVENTS,
  "SessionStart",
  "SessionEnd",
  "SubagentStart",
  "SubagentStop",
  "PreCompact",
  "Notification",
];

/** Claude Code's other events, which haru does not fire. */
export const UNFIRED_EVENTS: readonly string[] = [
  "ConfigChange",
  "CwdChanged",
  "DirectoryAdded",
  "Elicitation",
  "ElicitationResult",
  "FileChanged",
  "InstructionsLoaded",
  "Interrupt",
  "MessageDisplay",
  "PermissionDenied",
  "PostCompact",
  "PostModelSwitch",
  "PostToolBatch",
  "PreModelSwitch",
  "PreSkillShellCommand",
  "Setup",
  "StopFailure",
  "TaskCompleted",
  "TaskCreated",
  "TeammateIdle",
  "UserPromptExpansion",
  "WorktreeCreate",
  "WorktreeRemove",
];

/** Names split by `|` or `,` are exact. Anything else is an unanchored regular expression, and throws if it is bad. */
export function compileMatcher(matcher: string = ""): (value: string) => boolean {
  if (matcher.trim() === "" || matcher.trim() === "*") return () => true;
  if (/^[\w\s,|-]+$/.test(matcher)) {
    const names = matcher.split(/[,|]/).map((name) => name.trim());
    return (value) => names.includes(value);
  }
  const pattern = new RegExp(matcher);
  return (value) => pattern.test(value);
}

export function isMatched(event: HookEvent, matcher: string | undefined): boolean {
  const value = matchedValue(event);
  if (value === undefined) return true;
  const matches = compileMatcher(matcher);
  // Task is the Agent tool's old name.
  return matches(value) || ("call" in event && value === "Agent" && matches("Task"));
}

/** What an event's matchers are tried on. */
function matchedValue(event: HookEvent): string | undefined {
  if ("call" in event) return event.call.name;
  if ("agentType" in event) return event.agentType;
  if (event.name === "SessionStart") return event.source;
  if (event.name === "SessionEnd") return event.reason;
  if (event.name === "PreCompact") return event.trigger;
  return event.name === "Notification" ? event.kind : undefined;
}
