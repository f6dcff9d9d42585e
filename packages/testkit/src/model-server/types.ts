import type { Json, JsonObject, Protocol } from "@haru/agent-core";

/** What the model says in answer to one request, whatever the protocol. */
export interface ScriptedReply {
  reasoning?: string;
  text?: string;
  /** `rawArguments` is sent in place of `input`, where a protocol streams arguments as text. */
  calls?: { name: string; input?: JsonObject; rawArguments?: string }[];
  /** What the provider's own search found, in answer to a request that has its search tool. */
  search?: { title: string; url: string }[];
  /** By default the reply ends normally. */
  stop?: "max_tokens" | "refusal";
  usage?: { input: number; output: number; cacheRead?: number; cacheWrite?: number };
  /** Half way through the reply: send only keep-alives, end cleanly, drop the socket, or send an error event. */
  fault?: "stall" | "cut" | "reset" | "error";
  /** An HTTP error in the protocol's own shape, in place of a reply. */
  error?: "rate_limit" | "quota" | "auth" | "server" | "overflow";
  retryAfterSeconds?: number;
  /** An exact response, in place of a reply. Each chunk is its own write. */
  raw?: { status?: number; headers?: Record<string, string>; chunks: (string | Uint8Array)[] };
  /** Splits the body into writes of this many bytes. */
  chunkBytes?: number;
  /** Sends a whole reply one event at a time, this far apart, with a few characters of `text` in each. */
  paceMs?: number;
  /** Nothing is sent, not even headers, until this settles. */
  after?: Promise<unknown>;
}

export interface RecordedRequest {
  protocol: Protocol;
  path: string;
  headers: Record<string, string>;
  body: JsonObject;
  /** The body as it was sent. */
  text: string;
}

/** Replies in order, or a function that gives the reply to the request with that index. */
export type Script = ScriptedReply[] | ((request: RecordedRequest, index: number) => ScriptedReply);

/** A loopback server for all four protocols. Declare it with `await using`, which closes it. */
export interface ModelServer extends AsyncDisposable {
  /** `http://127.0.0.1:PORT` */
  url: string;
  /** Every request for a reply, refused ones included. */
  requests: RecordedRequest[];
  /** One line for each request that broke a rule, such as `A3: …`, or that came after the script's end. */
  violations: string[];
  /** Base URLs and dummy keys that point the `anthropic`, `openai`, `google` and `local` providers here. */
  env: Record<string, string>;
}

export interface ModelServerOptions {
  /** The only key accepted. By default any key is, and Chat Completions needs none. */
  apiKey?: string;
  /** False plays the script without checking any request, for benchmarks. */
  strict?: boolean;
  /** The window that llama.cpp's `/props` reports: 32,768 by default. */
  contextWindow?: number;
  /** JSON answers by path, for any method. They add to, or replace, `/v1/models` and `/props`. */
  routes?: Record<string, Json>;
}
