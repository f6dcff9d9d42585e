import { type Agent, issueReceipt, pledgeReceipt, type Receipt, type ToolResult, textOf } from "@haru/agent-sdk";
import type { Outcome } from "../programs/types.ts";
import type { SkillCall } from "./calls.ts";

const STATUSES = { ok: "done", skipped: "failed", error: "failed", denied: "denied", unknown: "unknown" } as const;

export function notRun(status: Outcome["status"], summary: string): Outcome {
  return { status, title: "", summary, data: {}, suggestions: [], saved: [] };
}

/** A call that never reached its skill has only the gate's result, whose first block says why. */
export function outcomeOf(call: SkillCall, { message, denied }: ToolResult): Outcome {
  const why = textOf({ content: message.content.slice(0, 1) });
  return call.outcome ?? (denied ? notRun("denied", why.replace(/^Denied: /, "")) : notRun("error", why));
}

/** What the user reads. */
export function wordsOf({ summary, title, saved }: Outcome): string {
  return [summary || title, ...saved].filter(Boolean).join("\n");
}

/** What the model reads. */
export function reportOf(outcome: Outcome, hasReceipt: boolean): string {
  const { status, data } = outcome;
  const words = status === "ok" ? wordsOf(outcome) : `${status}: ${wordsOf(outcome)}`;
  const shown = hasReceipt && `The user has a receipt that says ${STATUSES[status]}.`;
  const warning = status === "unknown" && "It may or may not have happened. Do not repeat it unless the user asks.";
  const facts = Object.keys(data).length > 0 && JSON.stringify(data);
  return [words, shown, warning, facts].filter(Boolean).join("\n");
}

export function receiptFor(callId: string, title: string, outcome: Outcome): Receipt & { callId: string } {
  const words = wordsOf(outcome);
  const text = outcome.status === "skipped" ? `Skipped. ${words}`.trim() : words;
  return { status: STATUSES[outcome.status], title, text, callId };
}

/** From here on the call cannot end without a receipt, even if haru is killed. */
export function owe(agent: Agent, callId: string, call: SkillCall, title: string): void {
  if (call.isOwed) return;
  call.isOwed = true;
  pledgeReceipt(agent, receiptFor(callId, title, notRun("error", "Not run: the turn ended first.")));
}

export function settle(agent: Agent, callId: string, call: SkillCall, id: string, outcome: Outcome): void {
  const { program, replaces } = call;
  const receipt = { ...receiptFor(callId, program?.manifest.name ?? id, outcome), ...(replaces && { replaces }) };
  issueReceipt(agent, call.waiting === undefined ? receipt : { ...receipt, status: "none" });
}
