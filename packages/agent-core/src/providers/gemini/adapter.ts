import type { ProtocolAdapter } from "../protocol.ts";
import { GeminiReader } from "./reader.ts";
import { buildRequest } from "./request.ts";

export const adapter: ProtocolAdapter = {
  path: ({ id }) => `/v1beta/${/^(models|tunedModels)\//.test(id) ? id : `models/${id}`}:streamGenerateContent?alt=sse`,
  headers: ({ apiKey }) => ({ ...(apiKey && { "x-goog-api-key": apiKey }) }),
  buildRequest,
  createReader: (context) => new GeminiReader(context),
  loadSdk: async () => (await import("./sdk.ts")).send,
};
