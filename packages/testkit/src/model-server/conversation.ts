// Drives a `Model` directly, without the agent loop, for tests of the providers.
import {
  type AssistantMessage,
  type Content,
  callsOf,
  type Endpoint,
  type Message,
  type Model,
  type ModelError,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
  PROTOCOLS,
  type Protocol,
  type ToolSpec,
  textBlock,
} from "@haru/agent-core";

const FACTS = {
  contextWindow: 200_000,
  maxOutput: 32_000,
  images: true,
  price: { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 },
};

export const SAMPLE_MODELS: Record<Protocol, ModelInfo> = {
  anthropic: { provider: "anthropic", id: "claude-sonnet-5-6", ...FACTS },
  responses: { provider: "openai", id: "gpt-6.2-sol", ...FACTS },
  gemini: { provider: "google", id: "gemini-4-hydrogen", ...FACTS },
  chat: { provider: "local", id: "qwen3", ...FACTS },
};

export const CONNECTIONS = PROTOCOLS.flatMap((protocol) => [[protocol, "sdk"] as const, [protocol, "http"] as const]);

export const SAMPLE_KEY = "sk-sample-0123456789";

export function endpointAt(url: string, protocol: Protocol): Endpoint {
  const baseUrl = protocol === "responses" || protocol === "chat" ? `${url}/v1` : url;
  return { protocol, baseUrl, apiKey: SAMPLE_KEY, keySource: "SAMPLE_API_KEY" };
}

const TOOLS: ToolSpec[] = ["Read", "Write"].map((name) => ({
  name,
  description: `${name}s a file.`,
  inputSchema: { type: "object", properties: { path: { type: "string" }, content: { type: "string" } } },
}));

export interface Outcome {
  events: ModelEvent[];
  reply?: AssistantMessage;
  error?: ModelError;
  retries: Extract<ModelEvent, { type: "retry" }>[];
  /** What the last attempt streamed. */
  text: string;
  reasoning: string;
}

export interface AskOptions extends Partial<Omit<ModelRequest, "messages">> {
  /** Aborts the request at the first event of this type. */
  abortOn?: ModelEvent["type"];
}

export class Conversation {
  messages: Message[] = [];

  constructor(...opening: (string | Content)[]) {
    this.say(...opening);
  }

  say(...content: (string | Content)[]): this {
    this.messages.push({ role: "user", source: "user", content: content.map(toContent) });
    return this;
  }

  /** Gives each call of the last reply the same result. */
  answer(content: (string | Content)[] = ["done"], isError = false): this {
    const reply = this.messages.findLast((message) => message.role === "assistant");
    for (const { id, name } of reply ? callsOf(reply) : []) {
      this.messages.push({ role: "tool", callId: id, name, content: content.map(toContent), isError });
    }
    return this;
  }

  /** Adds the reply, if there is one, to the history. Throws if the model breaks its port's promises. */
  async ask(model: Model, { abortOn, ...overrides }: AskOptions = {}): Promise<Outcome> {
    const request = { system: "Be brief.", tools: TOOLS, cacheKey: "session-1", ...overrides, messages: this.messages };
    const before = JSON.stringify(request);
    const controller = new AbortController();
    const outcome: Outcome = { events: [], retries: [], text: "", reasoning: "" };
    for await (const event of model.stream(request, controller.signal)) {
      if (outcome.reply || outcome.error) throw new Error(`A ${event.type} event came after the end`);
      record(outcome, event);
      if (event.type === abortOn) controller.abort();
    }
    if (!outcome.reply && !outcome.error) throw new Error("The stream ended with neither a reply nor an error");
    if (JSON.stringify(request) !== before) throw new Error("The model changed the request that it was given");
    if (outcome.reply) this.messages.push(outcome.reply);
    return outcome;
  }
}

function toContent(content: string | Content): Content {
  return typeof content === "string" ? textBlock(content) : content;
}

function record(outcome: Outcome, event: ModelEvent): void {
  outcome.events.push(event);
  if (event.type === "text_delta") outcome.text += event.text;
  if (event.type === "reasoning_delta") outcome.reasoning += event.text;
  if (event.type === "reply") outcome.reply = event.message;
  if (event.type === "error") outcome.error = event.error;
  if (event.type === "retry") {
    outcome.retries.push(event);
    outcome.text = "";
    outcome.reasoning = "";
  }
}
