import { bearer, type ProtocolAdapter } from "../protocol.ts";
import { ChatReader } from "./reader.ts";
import { buildRequest } from "./request.ts";

export const adapter: ProtocolAdapter = {
  path: () => "/chat/completions",
  headers: bearer,
  buildRequest,
  createReader: (context) => new ChatReader(context),
  loadSdk: async () => (await import("./sdk.ts")).send,
};
