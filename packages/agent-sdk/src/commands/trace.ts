import { addUsage, callsOf, NO_USAGE, promptTokens, shorten, type ToolCall, type Usage } from "@haru/agent-core";
import { type Entry, entriesOf, formatCost, formatTokens, lastTurnOf, spentIn, usageOf } from "@haru/agent-sessions";
import { describeTurnEnd } from "../describe.ts";
import type { CommandContext, CommandResult, OutputBlock } from "./command.ts";
import { outputOf } from "./output.ts";

const SUBJECT_LENGTH = 80;
const SUBJECT_FIELDS = ["command", "file_path", "pattern", "url", "path", "id"];

export async function trace(_args: string, { agent }: CommandContext): Promise<CommandResult> {
  const turn = lastTurnOf(agent.timeline.all);
  const calls = new Map(entriesOf(turn, "reply").flatMap(({ message }) => callsOf(message).map((c) => [c.id, c])));
  const rows = turn.flatMap((entry) => {
    const step = stepOf(entry, (id) => describeCall(calls.get(id)));
    return step ? [[step.label, step.text.replace(/\s+/g, " ")]] : [];
  });
  return rows.length > 0 ? outputOf([{ type: "table", rows }]) : { text: "No turn has run yet." };
}

export async function cost(_args: string, { agent }: CommandContext): Promise<CommandResult> {
  const { all } = agent.timeline;
  const uses = usageByUse(all);
  if (uses.size === 0) return { text: "Nothing has been spent yet." };
  const total = usageOf(all);
  const blocks = [...uses, ...(uses.size > 1 ? [["Total", total] as const] : [])].flatMap(
    ([use, usage]): OutputBlock[] => {
      const [input, read, write, output] = [usage.input, usage.cacheRead, usage.cacheWrite, usage.output].map(
        formatTokens,
      );
      return [
        { type: "heading", text: `${use}: ${usage.costUsd === null ? "cost unknown" : formatCost(usage.costUsd)}` },
        { type: "text", text: `${input} input · ${read} cache read · ${write} cache write · ${output} output` },
      ];
    },
  );
  const cached = Math.floor((100 * total.cacheRead) / (promptTokens(total) || 1));
  return outputOf([...blocks, { type: "text", text: `${cached}% of all input was read from the cache.` }]);
}

function stepOf(entry: Entry, callNamed: (id: string) => string): { label: string; text: string } | undefined {
  switch (entry.type) {
    case "decision": {
      const verdict = `${entry.allowed ? "allowed" : "denied"} by ${entry.by}`;
      const rule = entry.rule && !entry.reason.includes(entry.rule) ? ` (rule ${entry.rule})` : "";
      return { label: "permission", text: `${callNamed(entry.callId)}: ${verdict}: ${entry.reason}${rule}` };
    }
    case "hook": {
      const on = entry.callId ? ` on ${callNamed(entry.callId)}` : "";
      const time = `${Math.round(entry.durationMs)} ms`;
      return { label: "hook", text: `${entry.event}${on}: ${entry.outcome} (${entry.handler}, ${time})` };
    }
    case "custom":
      return entry.trace === undefined ? undefined : { label: entry.kind, text: entry.trace };
    case "withheld":
      return { label: "reply", text: "Its prose was withheld." };
    case "receipt":
      return { label: "receipt", text: `${entry.receipt.status}: ${entry.receipt.title}` };
    case "note":
      return { label: entry.topic, text: entry.text };
    case "context":
      return entry.topic === "repeating"
        ? { label: "budget", text: "Told the model that it is repeating itself." }
        : undefined;
    case "compaction": {
      const steps = [entry.masked.length > 0 && `masked ${entry.masked.length} results`, entry.summary && "summarised"];
      const sizes = `${formatTokens(entry.tokensBefore)} → ${formatTokens(entry.tokensAfter)} tokens`;
      return { label: "compaction", text: [`${entry.trigger}: ${sizes}`, ...steps.filter(Boolean)].join(", ") };
    }
    case "turn_end":
      return { label: "end", text: describeTurnEnd(entry.end) ?? "Completed." };
    default:
      return undefined;
  }
}

function describeCall(call: ToolCall | undefined): string {
  if (!call) return "a call";
  const subject = SUBJECT_FIELDS.map((field) => call.input[field]).find((value) => typeof value === "string");
  if (subject === undefined) return call.name;
  return `${call.name}(${shorten(subject, SUBJECT_LENGTH)})`;
}

/** One row for each model, and one for each other purpose that it served. */
function usageByUse(entries: readonly Entry[]): Map<string, Usage> {
  const uses = new Map<string, Usage>();
  const add = (use: string, usage: Usage): unknown => uses.set(use, addUsage(uses.get(use) ?? NO_USAGE, usage));
  for (const entry of entries) {
    const spent = spentIn(entry);
    if (spent) add(entry.type === "spend" ? `${spent.model} (${entry.purpose})` : spent.model, spent.usage);
  }
  return uses;
}
