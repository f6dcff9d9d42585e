import type { JsonObject } from "./json.ts";
import type { AssistantMessage, Message } from "./messages.ts";
import type { Price, Usage } from "./usage.ts";

export const PROTOCOLS = ["anthropic", "responses", "gemini", "chat"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

export interface ModelInfo {
  provider: string;
  id: string;
  contextWindow: number;
  maxOutput: number;
  /** Whether the model can see images. */
  images: boolean;
  /** Absent when unknown. */
  price?: Price;
}

export function modelName(info: Pick<ModelInfo, "provider" | "id">): string {
  return `${info.provider}/${info.id}`;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema with an object at its root. */
  inputSchema: JsonObject;
}

export interface ModelRequest {
  system: string;
  tools: ToolSpec[];
  /** The history as stored. Providers adapt a copy and never change it. */
  messages: readonly Message[];
  /** Keeps the tools listed but forbids calling them. */
  forbidCalls?: boolean;
  effort?: Effort;
  /** Stable for a session, so that its requests reach the same cache. */
  cacheKey: string;
}

export interface ModelError {
  kind: "auth" | "quota" | "rate_limit" | "overflow" | "request" | "server" | "network" | "timeout" | "aborted";
  /** One line that gives the cause and what to do about it. */
  message: string;
  status?: number;
}

export type ModelProgress =
  /** A draft may yet be withheld, so it must not be put where it cannot be taken back. */
  | { type: "text_delta"; text: string; isDraft?: boolean }
  | { type: "reasoning_delta"; text: string }
  /** The attempt failed: whatever it streamed is void. */
  | { type: "retry"; attempt: number; maxAttempts: number; delayMs: number; error: ModelError }
  | { type: "notice"; text: string };

export type ModelEvent =
  ModelProgress | { type: "reply"; message: AssistantMessage } | { type: "error"; error: ModelError };

/** At most one of the two lists is given. */
export interface SearchRequest {
  query: string;
  allowedDomains?: string[];
  blockedDomains?: string[];
}

export interface SearchResult {
  title: string;
  url: string;
  snippet?: string;
  /** The page's host, where `url` is a redirect to it. */
  host?: string;
}

export interface SearchReply {
  results: SearchResult[];
  /** What the model made of the results. */
  summary: string;
  /** Why the search itself failed, in a request that still has to be paid for. */
  failure?: string;
  usage: Usage;
}

export interface Model {
  readonly info: ModelInfo;
  /** Never throws, and ends with exactly one `reply` or `error`. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
  /** Present if the provider can search the web. It is a request of its own, and throws if that fails. */
  search?(request: SearchRequest, signal: AbortSignal): Promise<SearchReply>;
}
