import type { JsonObject } from "@haru/agent-core";
import { object, string } from "../json.ts";
import { invalidOpenAiRequest, OPENAI_ERRORS } from "../openai-errors.ts";
import { randomTag } from "../seal.ts";
import type { RecordedRequest, ScriptedReply } from "../types.ts";
import { argumentsOf, dataFrame, type Frame, piecesOf, type Stream, usageOf, type Wire } from "../wire.ts";

function finishReason(reply: ScriptedReply): string {
  if (reply.stop === "max_tokens") return "length";
  return reply.calls?.length && !reply.stop ? "tool_calls" : "stop";
}

function usageFields(reply: ScriptedReply, request: RecordedRequest): JsonObject {
  const tokens = usageOf(reply, request);
  const cached: JsonObject = string(request.body.model).startsWith("deepseek-")
    ? { prompt_cache_hit_tokens: tokens.cacheRead }
    : { prompt_tokens_details: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite } };
  return {
    prompt_tokens: tokens.prompt,
    completion_tokens: tokens.output,
    total_tokens: tokens.prompt + tokens.output,
    completion_tokens_details: { reasoning_tokens: tokens.reasoning },
    ...cached,
  };
}

function stream(reply: ScriptedReply, request: RecordedRequest): Stream {
  const { model, stream_options } = request.body;
  const head = { id: `chatcmpl-${randomTag()}`, object: "chat.completion.chunk", created: 0, model: string(model) };
  const chunk = (delta: JsonObject, finish_reason: string | null = null): Frame =>
    dataFrame({ ...head, choices: [{ index: 0, delta, finish_reason }] }, true);
  const said =
    reply.stop === "refusal"
      ? piecesOf(reply.text ?? "I cannot help with that.").map((refusal) => chunk({ refusal }))
      : piecesOf(reply.text ?? "", reply).map((content) => chunk({ content }));
  const calls = (reply.calls ?? []).flatMap((call, index) => [
    chunk({
      tool_calls: [
        { index, id: `call_${randomTag()}`, type: "function", function: { name: call.name, arguments: "" } },
      ],
    }),
    ...piecesOf(argumentsOf(call)).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
  ]);
  const usage = object(stream_options).include_usage
    ? [dataFrame({ ...head, choices: [], usage: usageFields(reply, request) })]
    : [];
  return {
    opening: [chunk({ role: "assistant", content: null })],
    content: [
      ...piecesOf(reply.reasoning ?? "").map((piece) => chunk({ reasoning_content: piece })),
      ...said,
      ...(reply.search ?? []).map((page) => chunk({ annotations: [{ type: "url_citation", url_citation: page }] })),
      ...calls,
    ],
    closing: [chunk({}, finishReason(reply)), ...usage, { text: "data: [DONE]\n\n" }],
  };
}

const OVERFLOW = invalidOpenAiRequest("The maximum context length is 32768 tokens, and the request has 40000.");

export const chatWire: Wire = {
  stream,
  error: (kind) => (kind === "overflow" ? OVERFLOW : OPENAI_ERRORS[kind]),
  invalidRequest: (message) => invalidOpenAiRequest(message),
  keepAlive: ": keep-alive\n\n",
  streamError: dataFrame({
    error: { code: 502, message: "The server had an error." },
    choices: [{ index: 0, delta: { content: "" }, finish_reason: "error" }],
  }).text,
};
