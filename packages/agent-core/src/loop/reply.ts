import { type AssistantMessage, callsOf, textBlock, textOf } from "../model/messages.ts";
import { type ModelError, type ModelRequest, modelName } from "../model/model.ts";
import { NO_USAGE } from "../model/usage.ts";
import type { Ports } from "./ports.ts";

/** Streams one reply to the front end and records it. An interrupted reply keeps the text that was shown. */
export async function streamReply(
  ports: Ports,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<AssistantMessage | ModelError> {
  const started = Date.now();
  const streaming = ports.context.streaming?.() ?? "open";
  const keep = (whole: AssistantMessage): AssistantMessage => {
    const message = ports.context.record(whole, Date.now() - started);
    ports.emit({ type: "reply", message });
    return message;
  };

  let shown = "";
  for await (const event of ports.model.stream(request, signal)) {
    if (event.type === "reply") {
      const kept = keep(event.message);
      if (isEmpty(event.message)) ports.emit({ type: "notice", text: "The model sent an empty reply." });
      return kept;
    }
    if (event.type === "error") {
      if (signal.aborted) break;
      return event.error;
    }
    if (streaming === "held" && (event.type === "text_delta" || event.type === "reasoning_delta")) continue;
    if (event.type === "text_delta") shown += event.text;
    if (event.type === "retry") shown = "";
    ports.emit(streaming === "draft" && event.type === "text_delta" ? { ...event, isDraft: true } : event);
  }
  if (!signal.aborted) return { kind: "server", message: "The model's stream ended without a reply." };

  const content = shown.trim() ? [textBlock(shown.toWellFormed())] : [];
  return keep({ role: "assistant", content, model: modelName(ports.model.info), stop: "interrupted", usage: NO_USAGE });
}

function isEmpty(message: AssistantMessage): boolean {
  return message.stop === "end" && !textOf(message).trim() && callsOf(message).length === 0;
}
