import type { JsonObject } from "@haru/agent-core";
import { string } from "../json.ts";
import { invalidOpenAiRequest, OPENAI_ERRORS } from "../openai-errors.ts";
import { randomTag } from "../seal.ts";
import type { RecordedRequest, ScriptedReply } from "../types.ts";
import {
  argumentsOf,
  eventFrame,
  type Frame,
  piecesOf,
  type ScriptedCall,
  type Stream,
  usageOf,
  type Wire,
} from "../wire.ts";
import { encrypt, itemPrefixes } from "./encryption.ts";

type StreamEvent = [type: string, fields: JsonObject];

interface StreamedItem {
  added: JsonObject;
  events: StreamEvent[];
  done: JsonObject;
}

function deltas(type: string, text: string, place: JsonObject = {}): StreamEvent[] {
  return piecesOf(text).map((delta) => [`${type}.delta`, { ...place, delta }]);
}

function reasoningItem(id: string, text: string, encrypted: string): StreamedItem {
  const place = { summary_index: 0 };
  const part = { type: "summary_text", text };
  const events: StreamEvent[] = [
    ["reasoning_summary_part.added", { ...place, part: { ...part, text: "" } }],
    ...deltas("reasoning_summary_text", text, place),
    ["reasoning_summary_text.done", { ...place, text }],
    ["reasoning_summary_part.done", { ...place, part }],
  ];
  return {
    added: { id, type: "reasoning", encrypted_content: encrypted.slice(0, -8), summary: [] },
    events: text ? events : [],
    done: { id, type: "reasoning", encrypted_content: encrypted, summary: text ? [part] : [] },
  };
}

function messageItem(id: string, reply: ScriptedReply): StreamedItem {
  const refused = reply.stop === "refusal";
  const [type, field] = refused ? (["refusal", "refusal"] as const) : (["output_text", "text"] as const);
  const text = reply.text ?? "I cannot help with that.";
  const place = { content_index: 0 };
  const annotations = (reply.search ?? []).map((page) => ({
    type: "url_citation",
    start_index: 0,
    end_index: 0,
    ...page,
  }));
  const part = { type, [field]: text, ...(refused ? {} : { annotations, logprobs: [] }) };
  const item = { id, type: "message", role: "assistant", phase: reply.calls?.length ? "commentary" : "final_answer" };
  return {
    added: { ...item, status: "in_progress", content: [] },
    events: [
      ["content_part.added", { ...place, part: { ...part, [field]: "" } }],
      ...deltas(type, text, place),
      [`${type}.done`, { ...place, [field]: text }],
      ["content_part.done", { ...place, part }],
    ],
    done: { ...item, status: "completed", content: [part] },
  };
}

function callItem(id: string, call: ScriptedCall): StreamedItem {
  const item = { id, type: "function_call", call_id: `call_${randomTag()}`, name: call.name };
  const json = argumentsOf(call);
  return {
    added: { ...item, status: "in_progress", arguments: "" },
    events: [...deltas("function_call_arguments", json), ["function_call_arguments.done", { arguments: json }]],
    done: { ...item, status: "completed", arguments: json },
  };
}

function searchItem(id: string, pages: { url: string }[]): StreamedItem {
  const item = { id, type: "web_search_call" };
  const action = { type: "search", query: "q", sources: pages.map(({ url }) => ({ type: "url", url })) };
  return {
    added: { ...item, status: "in_progress" },
    events: [["web_search_call.searching", {}]],
    done: { ...item, status: "completed", action },
  };
}

function streamedItems(reply: ScriptedReply, body: JsonObject): StreamedItem[] {
  // Item ids name their reasoning item, so that a later request can be checked for it.
  const tag = reply.reasoning === undefined ? randomTag() : `rs_${randomTag()}`;
  const items = [
    ...(reply.search ? [searchItem(`ws_${tag}`, reply.search)] : []),
    ...(reply.text !== undefined || reply.stop === "refusal" ? [messageItem(`msg_${tag}_0`, reply)] : []),
    ...(reply.calls ?? []).map((call, index) => callItem(`fc_${tag}_${index}`, call)),
  ];
  const last = items.at(-1);
  if (last && reply.stop === "max_tokens") last.done.status = "incomplete";
  if (reply.reasoning === undefined) return items;
  const origin = {
    model: string(body.model),
    prefix: itemPrefixes(body).at(-1) ?? "",
    next: string(items[0]?.done.id),
  };
  return [reasoningItem(tag, reply.reasoning, encrypt(origin)), ...items];
}

function stream(reply: ScriptedReply, request: RecordedRequest): Stream {
  let sequence = 0;
  const frame = (type: string, fields: JsonObject): Frame =>
    eventFrame(`response.${type}`, { sequence_number: sequence++, ...fields });
  const items = streamedItems(reply, request.body);
  const tokens = usageOf(reply, request);
  const started = {
    id: `resp_${randomTag()}`,
    object: "response",
    created_at: 0,
    model: string(request.body.model),
    status: "in_progress",
    error: null,
    incomplete_details: null,
    output: [],
    usage: null,
  };
  const status = reply.stop === "max_tokens" ? "incomplete" : "completed";
  const ended = {
    ...started,
    status,
    incomplete_details: status === "incomplete" ? { reason: "max_output_tokens" } : null,
    output: items.map((item) => item.done),
    usage: {
      input_tokens: tokens.prompt,
      input_tokens_details: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite },
      output_tokens: tokens.output,
      output_tokens_details: { reasoning_tokens: tokens.reasoning },
      total_tokens: tokens.prompt + tokens.output,
    },
  };
  return {
    opening: [frame("created", { response: started }), frame("in_progress", { response: started })],
    content: items.flatMap(({ added, events, done }, output_index) => [
      frame("output_item.added", { output_index, item: added }),
      ...events.map(([type, fields]) => frame(type, { item_id: string(done.id), output_index, ...fields })),
      frame("output_item.done", { output_index, item: done }),
    ]),
    closing: [frame(status, { response: ended })],
  };
}

const OVERFLOW = invalidOpenAiRequest(
  "Your input exceeds the context window of this model.",
  "context_length_exceeded",
);
const FAILURE = { code: "server_error", message: "The server had an error." };

export const responsesWire: Wire = {
  stream,
  error: (kind) => (kind === "overflow" ? OVERFLOW : OPENAI_ERRORS[kind]),
  invalidRequest: (message) =>
    invalidOpenAiRequest(message, message.startsWith("R4:") ? "invalid_encrypted_content" : null),
  keepAlive: `: keep-alive\n\n${eventFrame("keepalive").text}`,
  streamError:
    eventFrame("error", { error: { type: "server_error", param: null, ...FAILURE } }).text +
    eventFrame("response.failed", { response: { object: "response", status: "failed", error: FAILURE, output: [] } })
      .text,
};
