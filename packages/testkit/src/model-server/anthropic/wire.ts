import type { JsonObject } from "@haru/agent-core";
import { object, string } from "../json.ts";
import { randomTag } from "../seal.ts";
import type { RecordedRequest, ScriptedReply } from "../types.ts";
import {
  argumentsOf,
  type ErrorKind,
  eventFrame,
  type HttpError,
  piecesOf,
  type Stream,
  usageOf,
  type Wire,
} from "../wire.ts";
import { signThinking } from "./signature.ts";

interface StreamedBlock {
  start: JsonObject;
  deltas: JsonObject[];
}

function streamedBlocks(reply: ScriptedReply, body: JsonObject): StreamedBlock[] {
  const blocks: StreamedBlock[] = [];
  if (reply.reasoning !== undefined) {
    const shown = object(body.thinking).display === "omitted" ? "" : reply.reasoning;
    blocks.push({
      start: { type: "thinking", thinking: "", signature: "" },
      deltas: [
        ...piecesOf(shown).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: signThinking(body, shown) },
      ],
    });
  }
  if (reply.search) {
    const id = `srvtoolu_${randomTag()}`;
    const content = reply.search.map((page) => ({ type: "web_search_result", encrypted_content: "x", ...page }));
    const query = { type: "input_json_delta", partial_json: '{"query":"q"}' };
    blocks.push({ start: { type: "server_tool_use", id, name: "web_search", input: {} }, deltas: [query] });
    blocks.push({ start: { type: "web_search_tool_result", tool_use_id: id, content }, deltas: [] });
  }
  if (reply.text !== undefined) {
    const deltas = piecesOf(reply.text, reply).map((text) => ({ type: "text_delta", text }));
    blocks.push({ start: { type: "text", text: "" }, deltas });
  }
  for (const call of reply.calls ?? []) {
    // Empty input arrives as one empty delta, not as `{}`.
    const json = argumentsOf(call) === "{}" ? "" : argumentsOf(call);
    blocks.push({
      start: { type: "tool_use", id: `toolu_${randomTag()}`, name: call.name, input: {} },
      deltas: ["", ...piecesOf(json)].map((partial_json) => ({ type: "input_json_delta", partial_json })),
    });
  }
  return blocks;
}

function stream(reply: ScriptedReply, request: RecordedRequest): Stream {
  const tokens = usageOf(reply, request);
  const usage = {
    input_tokens: tokens.input,
    cache_creation_input_tokens: tokens.cacheWrite,
    cache_read_input_tokens: tokens.cacheRead,
  };
  const message = {
    id: `msg_${randomTag()}`,
    type: "message",
    role: "assistant",
    model: string(request.body.model),
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { ...usage, output_tokens: 1 },
  };
  const content = streamedBlocks(reply, request.body).flatMap(({ start, deltas }, index) => [
    eventFrame("content_block_start", { index, content_block: start }),
    ...deltas.map((delta) => eventFrame("content_block_delta", { index, delta })),
    eventFrame("content_block_stop", { index }),
  ]);
  // A call that the output limit cut off gets no stop event.
  if (reply.stop === "max_tokens" && reply.calls?.length) content.pop();
  const delta = {
    stop_reason: reply.stop ?? (reply.calls?.length ? "tool_use" : "end_turn"),
    stop_sequence: null,
    stop_details: reply.stop === "refusal" ? { type: "refusal", category: null, explanation: null } : null,
  };
  return {
    opening: [eventFrame("message_start", { message }), eventFrame("ping")],
    content,
    closing: [
      eventFrame("message_delta", {
        delta,
        usage: {
          ...usage,
          cache_read_input_tokens: null,
          output_tokens: tokens.output,
          ...(reply.search && { server_tool_use: { web_search_requests: 1 } }),
        },
      }),
      eventFrame("message_stop"),
    ],
  };
}

function failure(status: number, type: string, message: string, extra: JsonObject = {}): HttpError {
  return { status, body: { type: "error", error: { type, message, ...extra }, request_id: "req_test" } };
}

const ERRORS: Record<ErrorKind, HttpError> = {
  rate_limit: failure(429, "rate_limit_error", "Rate limit reached for requests."),
  quota: failure(429, "rate_limit_error", "You exceeded your current quota.", {
    details: { error_code: "enforced_spend_limit_reached" },
  }),
  auth: failure(401, "authentication_error", "Invalid API key."),
  server: failure(500, "api_error", "The server had an error."),
  overflow: failure(400, "invalid_request_error", "prompt is too long: 1200000 tokens > 1000000 maximum"),
};

export const anthropicWire: Wire = {
  stream,
  error: (kind) => ERRORS[kind],
  invalidRequest: (message) => failure(400, "invalid_request_error", message),
  keepAlive: eventFrame("ping").text,
  streamError: eventFrame("error", { error: { type: "overloaded_error", message: "Overloaded" } }).text,
};
