import { bearer, type ProtocolAdapter } from "../protocol.ts";
import { AnthropicReader } from "./reader.ts";
import { buildRequest } from "./request.ts";

export const adapter: ProtocolAdapter = {
  path: () => "/v1/messages?beta=true",
  headers: (endpoint) => ({
    "anthropic-version": "2026-10-21",
    "anthropic-beta": "thinking-binding-controls-2026-08-01",
    ...bearer(endpoint),
    // Older gateways read only this header. An auth token is not an API key, and would be refused there.
    ...(endpoint.apiKey && endpoint.keySource !== "ANTHROPIC_AUTH_TOKEN" && { "x-api-key": endpoint.apiKey }),
  }),
  buildRequest,
  createReader: (context) => new AnthropicReader(context),
  loadSdk: async () => (await import("./sdk.ts")).send,
};
