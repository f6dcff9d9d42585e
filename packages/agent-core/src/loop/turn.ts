import { Halt, type Limit, type TurnEnd } from "../model/events.ts";
import { callsOf, type StopReason, type ToolCall } from "../model/messages.ts";
import type { ModelRequest } from "../model/model.ts";
import { messageOf } from "../model/text.ts";
import { askInTurn, nextBatch, runBatch, skipCalls } from "./calls.ts";
import type { Decided, Ports, Review } from "./ports.ts";
import { streamReply } from "./reply.ts";

type Step =
  | { state: "idle" | "context" | "policy" | "replan" }
  | { state: "planning"; request: ModelRequest }
  | { state: "approval"; reviews: Review[] }
  | { state: "tools"; batch: Decided[]; declined: boolean }
  | { state: "response" | "memory"; end: TurnEnd }
  | { state: "done"; end: TurnEnd };

interface Turn {
  readonly ports: Ports;
  readonly signal: AbortSignal;
  /** How each reply so far ended. */
  readonly stops: StopReason[];
  /** Calls of the last reply that have no result yet. */
  readonly open: Set<ToolCall>;
  /** Once set, the model gets one last request, in which it can only answer. */
  limit?: Limit;
}

/** Runs one turn, from the user's prompt to the last reply. A failure becomes the end of the turn. */
export async function runTurn(ports: Ports, signal: AbortSignal): Promise<TurnEnd> {
  const turn: Turn = { ports, signal, stops: [], open: new Set() };
  let step: Step = { state: "idle" };
  while (step.state !== "done") {
    const next: Step = await advance(step, turn).catch((error: unknown) => recover(step, error, signal));
    ports.emit({ type: "state", state: next.state });
    step = next;
  }
  ports.emit({ type: "turn_end", end: step.end });
  return step.end;
}

async function advance(step: Step, turn: Turn): Promise<Step> {
  const { ports, signal, open, stops } = turn;
  switch (step.state) {
    case "idle":
      return ports.limit() === "max_budget" ? finish("max_budget") : { state: "context" };

    case "context": {
      const request = await ports.context.nextRequest(signal, turn.limit);
      if (signal.aborted) return finish("interrupted");
      return request ? { state: "planning", request } : finish("completed");
    }

    case "planning": {
      const reply = await streamReply(ports, step.request, signal);
      if ("kind" in reply) {
        if (reply.kind === "overflow" && (await ports.context.shrink(signal))) return { state: "context" };
        return signal.aborted
          ? finish("interrupted")
          : { state: "response", end: { reason: "model_error", error: reply } };
      }
      stops.push(reply.stop);
      for (const call of callsOf(reply)) open.add(call);
      if (reply.stop === "interrupted" || reply.stop === "refusal") return finish(reply.stop);
      if (turn.limit) return finish(turn.limit);
      if (open.size > 0) return { state: reply.stop === "tool_calls" ? "policy" : "replan" };
      if (reply.stop === "max_tokens") return finish("max_tokens");
      if (reply.stop === "pause" || (await ports.context.hasMore(reply, signal))) return { state: "replan" };
      return finish(signal.aborted ? "interrupted" : "completed");
    }

    case "policy": {
      // A batch is judged only when its turn comes, since earlier calls change what it would do.
      const reviews = await Promise.all(nextBatch(ports, open).map((call) => ports.tools.review(call, signal)));
      const batch = reviews.filter((review) => review.verdict !== "ask");
      return batch.length < reviews.length
        ? { state: "approval", reviews }
        : { state: "tools", batch, declined: false };
    }

    case "approval":
      return { state: "tools", ...(await askInTurn(ports, step.reviews, signal)) };

    case "tools": {
      const declinedInside = !signal.aborted && (await runBatch(ports, step.batch, open, signal));
      if (signal.aborted) return finish("interrupted");
      if (step.declined || declinedInside) return finish("declined");
      return { state: open.size > 0 ? "policy" : "replan" };
    }

    case "replan":
      skipCalls(ports, open, "Not run: the reply was cut off before it ended. Send the call again, in smaller parts.");
      // Each overlong reply costs the whole output limit, so the model gets one more try and no more.
      if (stops.at(-1) === "max_tokens" && stops.at(-2) === "max_tokens") return finish("max_tokens");
      turn.limit = ports.limit();
      return turn.limit === "max_budget" ? finish("max_budget") : { state: "context" };

    case "response":
      skipCalls(ports, open, "Not run: the turn ended first.");
      return { state: "memory", end: step.end };

    case "memory":
      await ports.memory.turnFinished(step.end);
      return { state: "done", end: step.end };

    case "done":
      return step;
  }
}

function finish(reason: Exclude<TurnEnd["reason"], "model_error" | "crashed" | "stopped">): Step {
  return { state: "response", end: { reason } };
}

/** A port threw. The turn still closes its calls and ends, moving forward only. */
function recover(step: Step, error: unknown, signal: AbortSignal): Step {
  const state = step.state === "memory" ? "done" : step.state === "response" ? "memory" : "response";
  if (signal.aborted) return { state, end: { reason: "interrupted" } };
  return { state, end: { reason: error instanceof Halt ? "stopped" : "crashed", message: messageOf(error) } };
}
