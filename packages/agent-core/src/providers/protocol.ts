import type { Json, JsonObject } from "../model/json.ts";
import type { AssistantMessage, StopReason } from "../model/messages.ts";
import type { Effort, ModelInfo, ModelProgress, ToolSpec } from "../model/model.ts";
import type { TokenCounts } from "../model/usage.ts";
import type { ClaimId } from "./calls.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Prompt } from "./history.ts";

/** Everything that is particular to one wire protocol. */
export interface ProtocolAdapter {
  /** What follows the base URL. */
  path(info: ModelInfo): string;
  headers(endpoint: Endpoint): Record<string, string>;
  buildRequest(prompt: Prompt, info: ModelInfo): JsonObject;
  createReader(context: ReaderContext): ReplyReader;
  loadSdk(): Promise<Transport>;
}

/** One request, ready to be sent. */
export interface Exchange {
  baseUrl: string;
  path: string;
  modelId: string;
  body: JsonObject;
  signal: AbortSignal;
  /** The only way out. It sets every header, so a transport never holds the key. */
  fetch: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
}

/** Sends a request and yields each event's parsed payload. */
export type Transport = (exchange: Exchange) => AsyncIterable<unknown>;

/** SDKs refuse to start without a key, or look for one in the environment. */
export const PLACEHOLDER_KEY = "set-by-fetch";

export interface ReaderContext {
  claimId: ClaimId;
  /** The tools that this reply may call. */
  callable: ToolSpec[];
}

/** Maps one attempt's events to progress, and then to a reply. Throws a `Failure` where the provider reports one. */
export interface ReplyReader {
  read(event: unknown): ModelProgress[] | "keep-alive";
  /** Whether the closing event or finish reason has come. */
  readonly isComplete: boolean;
  finish(): Reply;
}

export interface Reply {
  content: AssistantMessage["content"];
  native: Json[];
  stop: StopReason;
  /** Absent when the server reported none. */
  tokens?: TokenCounts;
  /** Present when the server says what it charged. */
  costUsd?: number;
}

export function textDelta(text: string | null | undefined): ModelProgress[] {
  return text ? [{ type: "text_delta", text }] : [];
}

export function reasoningDelta(text: string | null | undefined): ModelProgress[] {
  return text ? [{ type: "reasoning_delta", text }] : [];
}

/** A block for the reply's content, or none if the text is blank. */
export function prose(type: "text" | "reasoning", text: string): Reply["content"] {
  return text.trim() ? [{ type, text }] : [];
}

/** For the protocols whose prompt count includes the cached tokens. */
export function splitPromptTokens(prompt: number, cacheRead: number, cacheWrite: number, output: number): TokenCounts {
  return { input: Math.max(0, prompt - cacheRead - cacheWrite), cacheRead, cacheWrite, output };
}

/** For models that know only the three common levels. */
export function commonEffort(effort: Effort): "low" | "medium" | "high" {
  return effort === "xhigh" || effort === "max" ? "high" : effort;
}

export function bearer({ apiKey }: Endpoint): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}
