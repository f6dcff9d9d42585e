import type { AssistantMessage } from "../model/messages.ts";
import {
  type Model,
  type ModelEvent,
  type ModelInfo,
  type ModelProgress,
  type ModelRequest,
  modelName,
  type Protocol,
  type SearchReply,
} from "../model/model.ts";
import { messageOf } from "../model/text.ts";
import { costOf, NO_USAGE } from "../model/usage.ts";
import { runAttempt } from "./attempt.ts";
import { idClaimer } from "./calls.ts";
import { trimmedPromptNotice } from "./chat/trimmed-prompt.ts";
import type { ConnectionOptions, Endpoint } from "./endpoint.ts";
import { describeFailure, describeSetback } from "./error-line.ts";
import { Failure } from "./failure.ts";
import { estimatePromptTokens, type Prompt, preparePrompt } from "./history.ts";
import { hostedProvider } from "./known-providers.ts";
import { checkEndpoint } from "./post.ts";
import type { ProtocolAdapter, Reply } from "./protocol.ts";
import { Repairs } from "./repairs.ts";
import { attemptsFor, delayAfter, wait } from "./retry.ts";

const MINUTE_MS = 60_000;

export const ADAPTERS: Record<Protocol, () => Promise<{ adapter: ProtocolAdapter }>> = {
  anthropic: () => import("./anthropic/adapter.ts"),
  responses: () => import("./responses/adapter.ts"),
  gemini: () => import("./gemini/adapter.ts"),
  chat: () => import("./chat/adapter.ts"),
};

/** Nothing is loaded or sent before the first request. Keep the model for the session: it learns from rejections. */
export function connectModel(info: ModelInfo, endpoint: Endpoint, options: ConnectionOptions = {}): Model {
  // A model on a laptop can take many minutes to read a prompt, and Ollama is silent while it writes a call.
  const mayBeSlow = endpoint.protocol === "chat" && info.provider !== "openrouter" && info.provider !== "deepseek";
  return new Connection(
    info,
    { ...endpoint, baseUrl: endpoint.baseUrl.trim().replace(/\/+$/, ""), apiKey: endpoint.apiKey?.trim() },
    {
      backend: options.backend ?? "sdk",
      firstEventTimeoutMs: options.firstEventTimeoutMs ?? (mayBeSlow ? 30 : 10) * MINUTE_MS,
      idleTimeoutMs: options.idleTimeoutMs ?? (mayBeSlow ? 15 : 5) * MINUTE_MS,
      maxAttempts: options.maxAttempts ?? 8,
      retryDelayMs: options.retryDelayMs ?? 500,
    },
  );
}

class Connection implements Model {
  readonly info: ModelInfo;
  readonly search: Model["search"];
  readonly #adapter: ProtocolAdapter | undefined;
  readonly #endpoint: Endpoint;
  readonly #options: Required<ConnectionOptions>;
  readonly #repairs = new Repairs();
  readonly #callIds = new Set<string>();
  #hasWarnedOfTrimming = false;

  constructor(info: ModelInfo, endpoint: Endpoint, options: Required<ConnectionOptions>, adapter?: ProtocolAdapter) {
    this.info = info;
    this.#endpoint = endpoint;
    this.#options = options;
    this.#adapter = adapter;
    const hosted = hostedProvider(info.provider);
    if (!hosted?.canSearch || hosted.protocol !== endpoint.protocol) return;
    this.search = async (request, signal): Promise<SearchReply> => {
      const [{ search }, usual] = await Promise.all([import("./search.ts"), ADAPTERS[endpoint.protocol]()]);
      const connect = (searching: ProtocolAdapter): Model => new Connection(info, endpoint, options, searching);
      return search(request, { protocol: endpoint.protocol, adapter: usual.adapter, connect }, signal);
    };
  }

  async *stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    let message: AssistantMessage;
    try {
      checkEndpoint(this.#endpoint);
      message = yield* this.#askUntilAnswered(request, signal);
    } catch (error) {
      const failure = error instanceof Failure ? error : new Failure("request", messageOf(error));
      yield { type: "error", error: describeFailure(failure, this.info, this.#endpoint) };
      return;
    }
    yield { type: "reply", message };
  }

  async *#askUntilAnswered(
    request: ModelRequest,
    signal: AbortSignal,
  ): AsyncGenerator<ModelProgress, AssistantMessage> {
    let attempt = 1;
    while (!signal.aborted) {
      const messages = this.#repairs.apply(request.messages, this.info.images);
      const prompt = preparePrompt({ ...request, messages }, this.info);
      const outcome = yield* this.#ask(prompt, request, signal);
      if (signal.aborted) break;
      if (!(outcome instanceof Failure)) {
        this.#repairs.accept(messages);
        yield* this.#warnOfTrimming(prompt, outcome);
        return toMessage(outcome, prompt, this.info);
      }

      const failure = unlessTooLong(outcome, prompt);
      const error = describeSetback(failure, this.info, this.#endpoint);
      const repair = this.#repairs.learn(failure, messages, request.messages);
      if (repair) {
        // Inside a stream, a rejection can come after output that is now void.
        if (!failure.facts.status) yield { type: "retry", attempt, maxAttempts: attempt + 1, delayMs: 0, error };
        yield { type: "notice", text: `${error.message} ${repair}` };
        continue;
      }
      const maxAttempts = attemptsFor(failure, this.#options.maxAttempts);
      if (attempt >= maxAttempts) throw failure;
      const delayMs = delayAfter(failure, attempt, this.#options.retryDelayMs);
      yield { type: "retry", attempt: attempt++, maxAttempts, delayMs, error };
      await wait(delayMs, signal);
    }
    throw new Failure("aborted", "");
  }

  async *#ask(
    prompt: Prompt,
    stored: ModelRequest,
    signal: AbortSignal,
  ): AsyncGenerator<ModelProgress, Reply | Failure> {
    const { info } = this;
    const { backend, firstEventTimeoutMs, idleTimeoutMs } = this.#options;
    const { protocol, baseUrl } = this.#endpoint;
    const adapter = this.#adapter ?? (await ADAPTERS[protocol]()).adapter;
    const transport = backend === "sdk" ? await adapter.loadSdk() : (await import("./http-transport.ts")).send;
    const request = { baseUrl, path: adapter.path(info), modelId: info.id, body: adapter.buildRequest(prompt, info) };
    const headers = {
      "content-type": "application/json",
      "user-agent": `haru (${backend})`,
      ...adapter.headers(this.#endpoint),
    };
    const reader = adapter.createReader({
      claimId: idClaimer(stored.messages, this.#callIds),
      callable: prompt.forbidCalls ? [] : prompt.tools,
    });
    return yield* runAttempt({ transport, request, headers, reader, firstEventTimeoutMs, idleTimeoutMs }, signal);
  }

  *#warnOfTrimming(prompt: Prompt, { tokens }: Reply): Generator<ModelProgress> {
    if (this.#endpoint.protocol !== "chat" || this.#hasWarnedOfTrimming || !tokens) return;
    const text = trimmedPromptNotice(prompt, tokens, this.info);
    if (!text) return;
    this.#hasWarnedOfTrimming = true;
    yield { type: "notice", text };
  }
}

function unlessTooLong(failure: Failure, prompt: Prompt): Failure {
  const { tokenLimit, status } = failure.facts;
  const canNeverFit = failure.kind === "rate_limit" && tokenLimit && estimatePromptTokens(prompt) > tokenLimit;
  return canNeverFit ? new Failure("overflow", failure.message, { status }) : failure;
}

function toMessage(
  { content, native, stop, tokens, costUsd }: Reply,
  prompt: Prompt,
  info: ModelInfo,
): AssistantMessage {
  // Some servers ignore a ban on calls, and some announce calls that they never sent.
  const mayRunCalls = !prompt.forbidCalls && content.some((block) => block.type === "tool_call");
  return {
    role: "assistant",
    content,
    model: modelName(info),
    ...(native.length > 0 && { native }),
    stop: stop === "tool_calls" && !mayRunCalls ? "end" : stop,
    usage: { ...(tokens ?? NO_USAGE), costUsd: costUsd ?? (tokens ? costOf(tokens, info.price) : null) },
  };
}
