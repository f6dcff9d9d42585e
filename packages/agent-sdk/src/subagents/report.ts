import {
  type AgentEvent,
  type AgentIdentity,
  counted,
  escapeReminderTags,
  oneLine,
  promptTokens,
  type ToolOutput,
  type TurnEnd,
  textBlock,
  textOf,
} from "@haru/agent-core";
import {
  deniedCallsOf,
  type Entry,
  entriesOf,
  outcomesOf,
  receiptsOf,
  reminder,
  summarizeTurn,
  type TurnSummary,
} from "@haru/agent-sessions";

export type EndedCall = AgentEvent & { type: "tool_end" };

/** A subagent's run, as it was recorded. */
export interface Run {
  identity: AgentIdentity;
  entries: readonly Entry[];
  calls: EndedCall[];
  end: TurnEnd;
  durationMs: number;
}

const MAX_LISTED = 30;
const SUBJECT_LENGTH = 120;

const ENDINGS: Record<Exclude<TurnEnd["reason"], "completed">, string> = {
  interrupted: "it was interrupted",
  declined: "the user declined one of its calls",
  max_tokens: "its reply hit the output limit",
  refusal: "its model refused",
  max_rounds: "it ran out of rounds",
  max_budget: "the spending limit was reached",
  repeating: "it kept repeating one call",
  stopped: "it was stopped",
  model_error: "its model failed",
  crashed: "it crashed",
};

export function lastWordsOf({ entries }: Run): string {
  return (
    entries
      .map((entry) => (entry.type === "reply" ? textOf(entry.message) : entry.type === "answer" ? entry.text : ""))
      .findLast((text) => text.trim()) ?? ""
  );
}

export function describeEnding(end: TurnEnd): string {
  if (end.reason === "completed") return "it finished";
  const detail = end.reason === "model_error" ? end.error.message : "message" in end ? end.message : undefined;
  return ENDINGS[end.reason] + (detail ? ` (${detail})` : "");
}

/** What the subagent said, and beside it what it did. The two are separate blocks, so a cap on one spares the other. */
export function reportOf(run: Run, cwd: string): ToolOutput {
  const { identity, entries, calls, end, durationMs } = run;
  const { files, commands, usage } = summarizeTurn(entries, cwd);
  const isComplete = end.reason === "completed";
  const record = [
    "haru's record of this subagent. Where its report differs, the record is right.",
    `Stop reason: ${end.reason}${isComplete ? "" : `. It did NOT finish: ${describeEnding(end)}`}.`,
    describeCalls(calls),
    describeFiles(files, entries),
    ...receiptsOf(entries).map(({ status, title, text }) => `Receipt: ${status}: ${defused(`${title}: ${text}`)}`),
  ];
  return {
    content: [textBlock(lastWordsOf(run) || "(It gave no report.)"), reminder(record.join("\n"))],
    isError: !isComplete,
    outsideText: outcomesOf(entries).some(({ outsideText }) => outsideText) || undefined,
    details: {
      type: "agent",
      agentId: identity.id,
      agentType: identity.type,
      end: end.reason,
      calls: calls.length,
      commands,
      denied: deniedCallsOf(entries),
      tokens: promptTokens(usage) + usage.output,
      durationMs,
    },
  };
}

function describeCalls(calls: EndedCall[]): string {
  if (calls.length === 0) return "Calls: none.";
  const counts = [...Map.groupBy(calls, ({ call }) => call.name)].map(([name, own]) => `${own.length} ${name}`);
  // Past the limit, a search that worked says the least.
  const isRoutine = ({ call, result }: EndedCall): boolean =>
    ["Read", "Glob", "Grep"].includes(call.name) && !result.message.isError;
  const listed = (calls.length > MAX_LISTED ? calls.filter((call) => !isRoutine(call)) : calls).slice(-MAX_LISTED);
  const omitted = calls.length - listed.length;
  const heading = `Calls: ${counts.join(", ")}.${omitted > 0 ? ` Not listed: ${counted(omitted, "call")}.` : ""}`;
  return [heading, ...listed.map(describeCall)].join("\n- ");
}

function describeCall({ call, subject, result: { denied, details, message } }: EndedCall): string {
  let outcome = message.isError ? "failed" : "ok";
  if (denied) outcome = "denied";
  if (details?.type === "agent") outcome = details.end;
  if (details?.type === "command") {
    outcome = details.jobId ? "in the background" : details.exitCode === null ? "killed" : `exit ${details.exitCode}`;
  }
  return `${call.name}(${defused(subject)}): ${outcome}`;
}

function describeFiles(files: TurnSummary["files"], entries: readonly Entry[]): string {
  if (files.length === 0) return "Files changed: none.";
  const isShared = entriesOf(entries, "changes").some((entry) => entry.isShared);
  const lines = files.slice(0, MAX_LISTED).map(({ path, change }) => `${defused(path)} (${change})`);
  if (files.length > lines.length) lines.push(`and ${files.length - lines.length} more`);
  return [`Files changed${isShared ? ", some perhaps by another agent's command" : ""}:`, ...lines].join("\n- ");
}

/** The subagent chose this text, so it must not pass for a line of the record. */
function defused(text: string): string {
  return oneLine(escapeReminderTags(text), SUBJECT_LENGTH);
}
