import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { JsonObject } from "@haru/agent-sdk";
import { CHALLENGE } from "./config.ts";
import type { Refusal } from "./requests.ts";

const KEEP_ALIVE_MS = 10_000;

export const MODEL = { id: "haru", object: "model", created: 0, owned_by: "haru" };

export function sendJson(response: ServerResponse, status: number, body: JsonObject): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", "cache-control": "no-store" });
  response.end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, { status, code, message, param }: Refusal): void {
  const error = { message, type: status >= 500 ? "server_error" : "invalid_request_error", param, code };
  if (response.headersSent) {
    response.end(event({ error }));
    return;
  }
  // The body may be unread.
  response.setHeader("connection", "close");
  if (status === 401) response.setHeader("www-authenticate", CHALLENGE);
  sendJson(response, status, { error });
}

export async function sendCompletion(response: ServerResponse, reply: Promise<string>): Promise<void> {
  const message = { role: "assistant", content: await reply, refusal: null };
  const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" }];
  sendJson(response, 200, { ...envelope("chat.completion"), choices });
}

/** The text comes in one piece: until a turn ends, a receipt may still take the place of its prose. */
export async function streamCompletion(response: ServerResponse, reply: Promise<string>): Promise<void> {
  const head = envelope("chat.completion.chunk");
  const chunk = (delta: JsonObject, reason: string | null = null): string =>
    event({ ...head, choices: [{ index: 0, delta, logprobs: null, finish_reason: reason }] });
  response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8", "cache-control": "no-store" });
  response.write(chunk({ role: "assistant", content: "" }));
  const timer = setInterval(() => response.write(": working\n\n"), KEEP_ALIVE_MS);
  const content = await reply.finally(() => clearInterval(timer));
  response.end(`${chunk({ content })}${chunk({}, "stop")}data: [DONE]\n\n`);
}

function envelope(object: string): JsonObject {
  return { id: `chatcmpl-${randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model: MODEL.id };
}

function event(data: JsonObject): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}
