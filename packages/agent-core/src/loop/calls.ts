import { Halt } from "../model/events.ts";
import type { ToolCall } from "../model/messages.ts";
import { unlessAborted } from "../model/timers.ts";
import { errorResult, type ToolResult } from "../model/tool-result.ts";
import type { Decided, Ports, Review } from "./ports.ts";

const MAX_PARALLEL_CALLS = 10;

/** The calls that may run together: the leading read-only ones, or else the first alone. */
export function nextBatch(ports: Ports, open: Set<ToolCall>): ToolCall[] {
  const calls = [...open].slice(0, MAX_PARALLEL_CALLS);
  const firstWriter = calls.findIndex((call) => !ports.tools.isReadOnly(call));
  return firstWriter === -1 ? calls : calls.slice(0, Math.max(firstWriter, 1));
}

/** Puts a batch's questions to the user one by one. A plain "no" leaves the later calls out. */
export async function askInTurn(
  ports: Ports,
  reviews: Review[],
  signal: AbortSignal,
): Promise<{ batch: Decided[]; declined: boolean }> {
  const batch: Decided[] = [];
  for (const review of reviews) {
    if (review.verdict !== "ask") {
      batch.push(review);
      continue;
    }
    signal.throwIfAborted();
    const answer = await unlessAborted(ports.approve(review.request, signal), signal);
    batch.push(review.decide(answer));
    if (!answer.allow && !answer.comment) return { batch, declined: true };
  }
  return { batch, declined: false };
}

/** Says whether the user declined something inside a call. */
export async function runBatch(
  ports: Ports,
  batch: Decided[],
  open: Set<ToolCall>,
  signal: AbortSignal,
): Promise<boolean> {
  // Every call settles before a failure is passed on, so that none gets a second result.
  const outcomes = await Promise.allSettled(
    batch.map(async (decided) => {
      const { call, subject } = decided;
      const result = decided.verdict === "refuse" ? decided.result : await start(ports, decided, signal);
      close(ports, open, call, subject, result);
      if (result.halt !== undefined) throw new Halt(result.halt);
      return result.declined;
    }),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return outcomes.some((outcome) => outcome.status === "fulfilled" && outcome.value);
}

function start(
  ports: Ports,
  { call, subject, run }: Decided & { verdict: "run" },
  signal: AbortSignal,
): Promise<ToolResult> {
  ports.emit({ type: "tool_start", call, subject });
  return run(signal, (text) => ports.emit({ type: "tool_output", callId: call.id, text }));
}

/** Answers calls that will not run, since every provider wants a result for each. */
export function skipCalls(ports: Ports, open: Set<ToolCall>, why: string): void {
  for (const call of open) close(ports, open, call, "", errorResult(call, why));
}

function close(ports: Ports, open: Set<ToolCall>, call: ToolCall, subject: string, result: ToolResult): void {
  // By id, since a hook may have rewritten the call.
  for (const waiting of open) if (waiting.id === call.id) open.delete(waiting);
  ports.tools.record(result);
  ports.emit({ type: "tool_end", call, subject, result });
}
