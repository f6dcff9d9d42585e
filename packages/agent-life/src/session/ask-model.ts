import type { Agent, AssistantMessage, Model, ModelRequest } from "@haru/agent-sdk";

/** One request outside the conversation, charged to the session under `purpose`. Undefined if no reply came. */
export async function askModel(
  { timeline }: Agent,
  model: Model,
  request: ModelRequest,
  purpose: string,
  signal: AbortSignal,
): Promise<AssistantMessage | undefined> {
  for await (const step of model.stream(request, signal)) {
    if (step.type === "error") throw new Error(step.error.message);
    if (step.type !== "reply") continue;
    const { message } = step;
    timeline.append({ type: "spend", purpose, model: message.model, usage: message.usage });
    return message;
  }
  return undefined;
}
