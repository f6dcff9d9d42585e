import type { EventName } from "./events.ts";
import { type Ending, type Handler, isGuard } from "./handler.ts";
import { type HookJson, readOutput } from "./output.ts";
import { textOfResponse } from "./tool-shapes.ts";
import type { HookOutcome } from "./types.ts";

/** What one handler said. */
export interface Verdict extends HookOutcome {
  /** For the user. */
  message?: string;
  /** What went wrong, such as `timed out`. */
  problem?: string;
}

type Permission = NonNullable<HookOutcome["permission"]>;

const DECIDING: EventName[] = ["PreToolUse", "PermissionRequest"];
const UNBLOCKABLE: EventName[] = ["SessionStart", "SessionEnd", "SubagentStart", "Notification"];
const PLAIN_IS_CONTEXT: EventName[] = ["SessionStart", "UserPromptSubmit"];
const DECISIONS = { approve: "allow", allow: "allow", ask: "ask", defer: "ask", block: "deny", deny: "deny" } as const;

export function verdictOf(event: EventName, handler: Handler, ending: Ending): Verdict {
  if ("failure" in ending) return failed(event, handler, ending.failure, true);
  const { json, plain, defect } = readOutput(ending.stdout);
  const stderr = ending.stderr.trim();
  const said = json ? fromJson(event, json) : { context: [] };

  if (ending.code === 2) {
    const stated = said.block ?? (said.permission?.decision === "deny" ? said.permission.reason : undefined);
    const { halt, message, context } = said;
    return { halt, message, context, ...blocking(event, stated ?? (stderr || json?.reason || unexplained(event))) };
  }
  const isBroken = defect !== undefined && !(plain && PLAIN_IS_CONTEXT.includes(event));
  if (ending.code === 0) {
    if (isBroken) return failed(event, handler, defect, true);
    return plain && PLAIN_IS_CONTEXT.includes(event) ? { context: [plain] } : said;
  }

  // A handler that failed can still refuse, but neither approves nor rewrites.
  const { permission, updatedInput: _, ...rest } = said;
  const refusal = permission && permission.decision !== "allow" ? { permission } : undefined;
  const problem = `exited with ${ending.code}${stderr ? `: ${stderr.split("\n", 1)[0]}` : ""}`;
  const failure = failed(event, handler, problem, isBroken);
  return { ...rest, ...refusal, ...failure, context: said.context };
}

function failed(event: EventName, handler: Handler, problem: string, isBroken: boolean): Verdict {
  const reason = `a ${event} hook ${problem}`;
  if (handler.onFailure === "block") return { context: [], problem, ...blocking(event, reason) };
  if (!isBroken || !isGuard(event, handler)) return { context: [], problem };
  return { context: [], problem, permission: { decision: "ask", reason, isBrokenGuard: true } };
}

function blocking(event: EventName, reason: string): Partial<Verdict> {
  if (DECIDING.includes(event)) return { permission: { decision: "deny", reason } };
  if (event === "Notification") return {};
  return UNBLOCKABLE.includes(event) ? { message: reason } : { block: reason };
}

function unexplained(event: EventName): string {
  return `a ${event} hook said so, and gave no reason`;
}

function fromJson(event: EventName, json: HookJson): Verdict {
  const specific = json.hookSpecificOutput ?? {};
  const verdict: Verdict = { context: specific.additionalContext ? [specific.additionalContext] : [] };
  if (json.systemMessage) verdict.message = json.systemMessage;
  if (json.continue === false) verdict.halt = json.stopReason || `A ${event} hook ended the turn.`;

  const blocks = json.decision && DECISIONS[json.decision] === "deny";
  if (event === "PreToolUse") {
    const written = blocks ? "deny" : (specific.permissionDecision ?? json.decision);
    const reason = specific.permissionDecisionReason || json.reason || unexplained(event);
    if (written) verdict.permission = { decision: DECISIONS[written], reason };
    if (specific.updatedInput) verdict.updatedInput = specific.updatedInput;
  } else if (event === "PermissionRequest" && specific.decision) {
    const { behavior, message, updatedInput, interrupt } = specific.decision;
    verdict.permission = { decision: behavior, reason: message || unexplained(event) };
    if (behavior === "allow" && updatedInput) verdict.updatedInput = updatedInput;
    if (behavior === "deny" && interrupt) verdict.halt ??= verdict.permission.reason;
  } else if (blocks) {
    Object.assign(verdict, blocking(event, json.reason || unexplained(event)));
  }

  const updated = specific.updatedToolOutput ?? specific.updatedMCPToolOutput ?? null;
  if (event === "PostToolUse" && updated !== null) verdict.updatedOutput = textOfResponse(updated);
  // At a stop, the model can read something only by going on.
  if (event.endsWith("Stop") && verdict.context.length > 0) verdict.block ??= verdict.context.splice(0).join("\n");
  return verdict;
}

/** The strictest permission wins, with the reasons of all who gave it. Of two rewrites, the later handler's does. */
export function combine(verdicts: Verdict[]): HookOutcome {
  const outcome: HookOutcome = { context: verdicts.flatMap((verdict) => verdict.context) };
  for (const { halt, block, permission, updatedInput, updatedOutput } of verdicts) {
    if (halt !== undefined) outcome.halt = joined(outcome.halt, halt);
    if (block !== undefined) outcome.block = joined(outcome.block, block);
    if (permission) outcome.permission = outcome.permission ? stricter(outcome.permission, permission) : permission;
    if (updatedInput) outcome.updatedInput = updatedInput;
    if (updatedOutput !== undefined) outcome.updatedOutput = updatedOutput;
  }
  return outcome;
}

function stricter(one: Permission, other: Permission): Permission {
  const rank = ({ decision, isBrokenGuard }: Permission): number =>
    isBrokenGuard ? 1 : { allow: 0, ask: 2, deny: 3 }[decision];
  if (rank(one) !== rank(other)) return rank(one) > rank(other) ? one : other;
  return { ...one, reason: joined(one.reason, other.reason) };
}

function joined(first: string | undefined, next: string): string {
  return first === undefined || first === next ? next : `${first}\n${next}`;
}

/** A few words for the trace. */
export function describeVerdict(verdict: Verdict): string {
  const { permission, problem, halt, block } = verdict;
  if (permission?.decision === "deny") return `denied: ${permission.reason}`;
  if (halt !== undefined) return `ended the turn: ${halt}`;
  if (block !== undefined) return `blocked: ${block}`;
  if (problem) return problem;
  const deeds = [
    permission?.decision === "allow" && "allowed",
    permission?.decision === "ask" && `asked: ${permission.reason}`,
    verdict.updatedInput && "changed the input",
    verdict.updatedOutput !== undefined && "changed the output",
    verdict.context.length > 0 && "added context",
  ];
  return deeds.filter(Boolean).join(", ") || "ok";
}
