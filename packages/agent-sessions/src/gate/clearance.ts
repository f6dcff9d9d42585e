import type { JsonObject, Tool, ToolCall } from "@haru/agent-core";
import type { HookOutcome, Hooks } from "../hooks/types.ts";
import type { Circumstances, Permission, Permissions } from "../permissions/types.ts";
import { validInput } from "./tool-input.ts";

export interface Judges {
  permissions: Permissions;
  hooks: Hooks;
  circumstances(): Circumstances;
  /** A hook's "allow" clears no ask. */
  hooksOnlyTighten?: boolean;
}

/** A valid call as it would run, after any hook has rewritten it. */
export interface Intent {
  call: ToolCall;
  /** As it is listed. */
  listed: Tool;
  /** As it is for this call. */
  tool: Tool;
  input: unknown;
  subject: string;
  paths: string[] | undefined;
}

export interface Clearance extends Permission {
  intent: Intent;
  by: "policy" | "hook";
  /** What hooks want the model to know. */
  context: string[];
  halt?: string;
}

/** Throws what the model should correct. */
export async function intentOf(listed: Tool, asked: ToolCall, signal: AbortSignal): Promise<Intent> {
  const prepared = await listed.prepare?.(validInput(listed, asked), asked.id, signal);
  const tool = prepared ? { ...listed, ...prepared, input: listed.input } : listed;
  const call = prepared ? { ...asked, input: prepared.input } : asked;
  const input = validInput(tool, call);
  return { call, listed, tool, input, subject: tool.subject(input), paths: await tool.paths?.(input) };
}

/** Decides a call by hooks and rules. What is left as `ask` is for the user. */
export async function clear(intent: Intent, judges: Judges, signal: AbortSignal): Promise<Clearance> {
  const guarded = await judges.hooks.run({ name: "PreToolUse", call: intent.call }, signal);
  const first = await weigh(intent, guarded, "PreToolUse", judges, signal);
  if (first.verdict !== "ask") return first;

  const { call } = first.intent;
  const answered = await judges.hooks.run({ name: "PermissionRequest", call, suggestions: first.always ?? [] }, signal);
  const context = [...first.context, ...answered.context];
  const refuses = answered.halt !== undefined || answered.permission?.decision === "deny";
  const allows = answered.permission?.decision === "allow" && !first.isFirm;
  return {
    ...(refuses || allows ? await weigh(first.intent, answered, "PermissionRequest", judges, signal) : first),
    context,
  };
}

/** A hook can tighten any verdict, but can clear only an ordinary ask. Rules judge the input that it leaves. */
async function weigh(
  original: Intent,
  outcome: HookOutcome,
  event: string,
  judges: Judges,
  signal: AbortSignal,
): Promise<Clearance> {
  const { updatedInput, permission: said, halt, context } = outcome;
  const intent = updatedInput
    ? await intentOf(original.listed, { ...original.call, input: updatedInput }, signal)
    : original;
  const ruled: Clearance = { ...(await judge(intent, judges)), intent, by: "policy", context, halt };
  const byHook = { ...ruled, by: "hook" as const, rule: `${event} hook`, always: undefined, isPlainEdit: false };

  if (halt !== undefined) return { ...byHook, verdict: "deny", reason: halt };
  if (ruled.verdict === "deny" || !said) return ruled;
  if (said.decision === "deny") return { ...byHook, verdict: "deny", reason: said.reason };
  if (said.decision === "ask") {
    const reason = ruled.isFirm ? `${ruled.reason}; ${said.reason}` : said.reason;
    return { ...byHook, verdict: "ask", reason, isFirm: true };
  }
  const isCleared = ruled.verdict === "ask" && !ruled.isFirm && !judges.hooksOnlyTighten;
  return isCleared ? { ...byHook, verdict: "allow", reason: said.reason } : ruled;
}

export async function judge({ tool, input, subject, paths }: Intent, judges: Judges): Promise<Permission> {
  const action = { tool, input: input as JsonObject, subject, paths };
  const permission = await judges.permissions.judge(action, judges.circumstances());
  if (permission.verdict === "deny") return permission;
  if (tool.needsApproval === undefined) {
    return tool.consent && permission.always ? { ...permission, always: [tool.consent.label] } : permission;
  }
  return {
    verdict: "ask",
    reason: tool.needsApproval,
    rule: tool.name,
    isFirm: true,
    isReadOnly: permission.isReadOnly,
  };
}
