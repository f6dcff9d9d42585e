import {
  type AssistantMessage,
  type JsonObject,
  type Model,
  type ModelEvent,
  type ModelRequest,
  type StopReason,
  textBlock,
} from "@haru/agent-core";

export interface ScriptedTurn {
  text?: string;
  calls?: { name: string; input?: JsonObject; defect?: string }[];
  stop?: StopReason;
}

/** A reply, or a generator for full control of the stream. */
export type ScriptedStep = ScriptedTurn | ((signal: AbortSignal) => AsyncIterable<ModelEvent>);

/** An in-memory model that plays one step for each request, and keeps the requests. */
export function scriptedModel(steps: ScriptedStep[]): Model & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [];
  return {
    requests,
    info: { provider: "test", id: "scripted", contextWindow: 100_000, maxOutput: 8000, images: true },
    async *stream(request, signal) {
      const round = requests.push(structuredClone(request));
      const step = steps[round - 1];
      if (!step) yield { type: "error", error: { kind: "request", message: `The script has no step ${round}.` } };
      else if (typeof step === "function") yield* step(signal);
      else {
        if (step.text) yield { type: "text_delta", text: step.text };
        yield { type: "reply", message: replyOf(step, round) };
      }
    },
  };
}

function replyOf({ text, calls = [], stop }: ScriptedTurn, round: number): AssistantMessage {
  return {
    role: "assistant",
    model: "test/scripted",
    content: [
      ...(text ? [textBlock(text)] : []),
      ...calls.map((call, index) => ({ type: "tool_call" as const, id: `call-${round}-${index}`, input: {}, ...call })),
    ],
    stop: stop ?? (calls.length > 0 ? "tool_calls" : "end"),
    usage: { input: 100, cacheRead: 0, cacheWrite: 0, output: 10, costUsd: 0.25 },
  };
}
