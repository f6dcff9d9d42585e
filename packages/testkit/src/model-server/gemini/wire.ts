import type { JsonObject } from "@haru/agent-core";
import { randomTag } from "../seal.ts";
import type { RecordedRequest, ScriptedReply } from "../types.ts";
import {
  dataFrame,
  type ErrorKind,
  type Frame,
  type HttpError,
  piecesOf,
  type Stream,
  usageOf,
  type Wire,
} from "../wire.ts";
import { CALL_ID_PREFIX, modelOf, signPart, versionOf } from "./signature.ts";

const FINISH_REASONS = { max_tokens: "MAX_TOKENS", refusal: "SAFETY" };

function stream(reply: ScriptedReply, request: RecordedRequest): Stream {
  const model = modelOf(request);
  const responseId = randomTag();
  const tokens = usageOf(reply, request);
  const signed = (part: JsonObject): JsonObject => ({ ...part, thoughtSignature: signPart(model, part) });
  const chunk = (parts: JsonObject[], ending: JsonObject = {}, usage: JsonObject = {}): Frame =>
    dataFrame(
      {
        candidates: [{ content: { parts, role: "model" }, index: 0, ...ending }],
        usageMetadata: { promptTokenCount: tokens.prompt, ...usage },
        modelVersion: model,
        responseId,
      },
      true,
    );
  const calls = (reply.calls ?? []).map(({ name, input = {} }, index): JsonObject => {
    const id: JsonObject = versionOf(model) >= 3 ? { id: CALL_ID_PREFIX + randomTag() } : {};
    const part = { functionCall: { name, args: input, ...id } };
    return index === 0 ? signed(part) : part;
  });
  const parts = [
    ...piecesOf(reply.reasoning ?? "").map((text) => ({ text, thought: true })),
    ...piecesOf(reply.text ?? "", reply).map((text) => ({ text })),
    ...calls,
  ];
  // With no call to carry it, the signature comes on an empty last part.
  const last = reply.reasoning !== undefined && calls.length === 0 ? signed({ text: "" }) : { text: "" };
  const usage = {
    cachedContentTokenCount: tokens.cacheRead,
    candidatesTokenCount: tokens.output - tokens.reasoning,
    thoughtsTokenCount: tokens.reasoning,
    totalTokenCount: tokens.prompt + tokens.output,
  };
  const groundingChunks = reply.search?.map(({ title, url }) => ({ web: { title, uri: url } }));
  const grounding = groundingChunks && { groundingMetadata: { webSearchQueries: ["q"], groundingChunks } };
  return {
    opening: [],
    content: parts.map((part) => chunk([part])),
    closing: [chunk([last], { finishReason: reply.stop ? FINISH_REASONS[reply.stop] : "STOP", ...grounding }, usage)],
  };
}

function failure(code: number, status: string, message: string, details: JsonObject[] = []): HttpError {
  return { status: code, body: { error: { code, message, status, details } } };
}

function detail(type: string, fields: JsonObject): JsonObject {
  return { "@type": `type.googleapis.com/google.rpc.${type}`, ...fields };
}

/** A passing limit and a spent quota have the same message: only the quota's id tells them apart. */
function exhausted(period: "Minute" | "Day", retryAfterSeconds?: number): HttpError {
  return failure(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.", [
    detail("QuotaFailure", { violations: [{ quotaId: `GenerateRequestsPer${period}PerProjectPerModel` }] }),
    ...(retryAfterSeconds === undefined ? [] : [detail("RetryInfo", { retryDelay: `${retryAfterSeconds}s` })]),
  ]);
}

function error(kind: ErrorKind, retryAfterSeconds?: number): HttpError {
  switch (kind) {
    case "rate_limit":
      return exhausted("Minute", retryAfterSeconds);
    case "quota":
      return exhausted("Day", retryAfterSeconds);
    case "auth":
      return failure(400, "INVALID_ARGUMENT", "API key not valid.", [
        detail("ErrorInfo", { reason: "API_KEY_INVALID" }),
      ]);
    case "server":
      return failure(500, "INTERNAL", "The server had an error.");
    case "overflow":
      return failure(400, "INVALID_ARGUMENT", "The input token count (1200000) exceeds the maximum allowed (1048576).");
  }
}

export const geminiWire: Wire = {
  stream,
  error,
  invalidRequest: (message) => failure(400, "INVALID_ARGUMENT", message),
  keepAlive: ": keep-alive\n\n",
  // Bare JSON, not an event.
  streamError: `${JSON.stringify(failure(503, "UNAVAILABLE", "The model is overloaded.").body, null, 2)}\n`,
};
