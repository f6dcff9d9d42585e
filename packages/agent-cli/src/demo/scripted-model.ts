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
    const { text, call } = nextLine(messages);
    for (const word of text.match(/\S+\s*/g) ?? []) {
      await sleep(wordMs);
      if (signal.aborted) break;
      yield { type: "text_delta", text: word };
    }
    if (signal.aborted) {
      yield { type: "error", error: { kind: "aborted", message: "Interrupted." } };
      return;
    }
    const content: AssistantMessage["content"] = text ? [textBlock(text)] : [];
    if (call) content.push({ type: "tool_call", id: `demo_${messages.length}`, ...call });
    const stop = call ? "tool_calls" : "end";
    yield { type: "reply", message: { role: "assistant", content, model: modelName(INFO), stop, usage: NO_USAGE } };
  }
  return { info: INFO, stream };
}
