import type { Protocol } from "../model/model.ts";

/** Where and how a provider is reached. */
export interface Endpoint {
  protocol: Protocol;
  /** As the vendor's SDK takes it: with `/v1` for `responses` and `chat`, without a version for the others. */
  baseUrl: string;
  apiKey?: string;
  /** Where the key came from, for error messages: `ANTHROPIC_API_KEY`, or a file's path. */
  keySource?: string;
  /** `haru setup` saved the key, and can replace it. */
  isKeyStored?: boolean;
}

export interface ConnectionOptions {
  /** The vendor's SDK (the default), or plain fetch. */
  backend?: "sdk" | "http";
  /** How long to wait for a reply's first event. */
  firstEventTimeoutMs?: number;
  /** How long to wait between events. Keep-alives do not count. */
  idleTimeoutMs?: number;
  maxAttempts?: number;
  /** The first back-off delay, which then doubles. */
  retryDelayMs?: number;
}
