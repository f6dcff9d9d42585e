import { bearer, type ProtocolAdapter } from "../protocol.ts";
import { ResponsesReader } from "./reader.ts";
import { buildRequest } from "./request.ts";

export const adapter: ProtocolAdapter = {
  path: () => "/responses",
  headers: bearer,
  buildRequest,
  createReader: (context) => new ResponsesReader(context),
  loadSdk: async () => (await import("./sdk.ts")).send,
};
