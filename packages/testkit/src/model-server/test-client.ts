// A bare client for the server's own tests, so that they owe nothing to haru's providers.
import type { JsonObject, Protocol } from "@haru/agent-core";
import { startModelServer } from "./server.ts";
import type { ModelServer, ScriptedReply } from "./types.ts";

const BEARER = { authorization: "Bearer key" };

const HEADERS: Record<Protocol, Record<string, string>> = {
  anthropic: { ...BEARER, "anthropic-version": "2026-10-21" },
  responses: BEARER,
  gemini: { "x-goog-api-key": "key" },
  chat: BEARER,
};

/** For Gemini, `model` moves from the body to the path. An empty header value stands for no header. */
export function post(
  server: ModelServer,
  protocol: Protocol,
  body: JsonObject,
  headers: Record<string, string> = {},
): Promise<Response> {
  const path = {
    anthropic: "/v1/messages",
    responses: "/v1/responses",
    gemini: `/v1beta/models/${body.model}:streamGenerateContent?alt=sse`,
    chat: "/v1/chat/completions",
  }[protocol];
  return fetch(server.url + path, {
    method: "POST",
    headers: Object.entries({ ...HEADERS[protocol], ...headers }).filter(([, value]) => value),
    body: JSON.stringify(protocol === "gemini" ? { ...body, model: undefined } : body),
  });
}

export function eventsOf(stream: string): JsonObject[] {
  return [...stream.matchAll(/^data: (\{.*)$/gm)].map((match) => JSON.parse(match[1] ?? ""));
}

/** The events with which a fresh server plays `reply` to `body`. */
export async function play(protocol: Protocol, body: JsonObject, reply: ScriptedReply): Promise<JsonObject[]> {
  await using server = await startModelServer([reply]);
  const stream = await (await post(server, protocol, body)).text();
  if (server.violations.length > 0) throw new Error(server.violations.join("\n"));
  return eventsOf(stream);
}

/** What a fresh server makes of `body`: `200`, or the status and the violation, as in `400 A3: …`. */
export async function verdict(protocol: Protocol, body: JsonObject, headers?: Record<string, string>): Promise<string> {
  await using server = await startModelServer([{}]);
  const response = await post(server, protocol, body, headers);
  await response.arrayBuffer();
  return [response.status, ...server.violations].join(" ");
}
