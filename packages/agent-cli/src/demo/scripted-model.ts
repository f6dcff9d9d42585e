import { setTimeout as sleep } from "node:timers/promises";
import {
  type AssistantMessage,
  type Model,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
  modelName,
  NO_USAGE,
  textBlock,
} from "@haru/agent-sdk";
import { nextLine } from "./script.ts";

const INFO: ModelInfo = {
  provider: "demo",
  id: "scripted",
  contextWindow: 200_000,
  maxOutput: 8_000,
  images: false,
  price: { input: 0, output: 0 },
};

/** A model that reads the demo's script aloud, taking `wordMs` for each word. */
export function scriptedModel(wordMs: number): Model {
  async function* stream({ messages }: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent> {
    const { reasoning = "", text, calls = [] } = nextLine(messages);
    for (const delta of [...deltasOf("reasoning_delta", reasoning), ...deltasOf("text_delta", text)]) {
      await sleep(wordMs);
      if (signal.aborted) break;
      yield delta;
    }
    if (signal.aborted) {
      yield { type: "error", error: { kind: "aborted", message: "Interrupted." } };
      return;
    }
    const content: AssistantMessage["content"] = [
      ...(reasoning ? [{ type: "reasoning", text: reasoning } as const] : []),
      ...(text ? [textBlock(text)] : []),
      ...calls.map((call, index) => ({ type: "tool_call" as const, id: `demo_${messages.length}_${index}`, ...call })),
    ];
    const stop = calls.length > 0 ? "tool_calls" : "end";
    yield { type: "reply", message: { role: "assistant", content, model: modelName(INFO), stop, usage: NO_USAGE } };
  }
  return { info: INFO, stream };
}

function deltasOf(type: "text_delta" | "reasoning_delta", text: string): ModelEvent[] {
  return (text.match(/\S+\s*/g) ?? []).map((word) => ({ type, text: word }));
}
