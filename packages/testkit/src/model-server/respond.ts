import type { ServerResponse } from "node:http";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { sendJson } from "../loopback.ts";
import type { RecordedRequest, ScriptedReply } from "./types.ts";
import type { Frame, Stream, Wire } from "./wire.ts";

const EVENT_STREAM = { "content-type": "text/event-stream" };
const KEEP_ALIVE_MS = 25;
/** Writes that come closer together than this may reach the client as one chunk. */
const BETWEEN_CHUNKS_MS = 2;
/** Lets the client read what was written, which a reset would otherwise discard. */
const BEFORE_RESET_MS = 20;

export async function sendReply(
  response: ServerResponse,
  wire: Wire,
  reply: ScriptedReply,
  request: RecordedRequest,
): Promise<void> {
  await Promise.allSettled([reply.after]);
  if (reply.raw) {
    response.writeHead(reply.raw.status ?? 200, { ...EVENT_STREAM, ...reply.raw.headers });
    for (const chunk of reply.raw.chunks) {
      await write(response, chunk, reply.chunkBytes);
      await sleep(BETWEEN_CHUNKS_MS);
    }
    response.end();
  } else if (reply.error) {
    const { status, body } = wire.error(reply.error, reply.retryAfterSeconds);
    // Gemini gives its delay in the body.
    const inHeader = reply.retryAfterSeconds !== undefined && request.protocol !== "gemini";
    sendJson(response, status, body, inHeader ? { "retry-after": String(reply.retryAfterSeconds) } : {});
  } else {
    response.writeHead(200, EVENT_STREAM);
    const stream = wire.stream(reply, request);
    await (reply.paceMs ? sendPaced(response, stream, reply.paceMs) : sendStream(response, wire, reply, stream));
  }
}

async function sendPaced(response: ServerResponse, stream: Stream, paceMs: number): Promise<void> {
  const start = performance.now();
  for (const [index, { text }] of [...stream.opening, ...stream.content, ...stream.closing].entries()) {
    if (response.destroyed) return;
    response.write(text);
    // Counted from the start, so that a late timer does not lower the rate.
    const earlyMs = start + (index + 1) * paceMs - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
  }
  response.end();
}

async function sendStream(response: ServerResponse, wire: Wire, reply: ScriptedReply, stream: Stream): Promise<void> {
  const rest = reply.fault ? firstHalf(stream.content) : [...stream.content, ...stream.closing];
  const body = [...stream.opening, ...rest].map((frame) => frame.text).join("");
  if (!reply.fault && !reply.chunkBytes) return void response.end(body);
  response.flushHeaders();
  await write(response, body, reply.chunkBytes);
  if (reply.fault === "stall") {
    while (!response.destroyed) await sleep(KEEP_ALIVE_MS).then(() => write(response, wire.keepAlive));
  } else if (reply.fault === "reset") {
    await sleep(BEFORE_RESET_MS);
    response.destroy();
  } else {
    response.end(reply.fault === "error" ? wire.streamError : "");
  }
}

function firstHalf(content: Frame[]): Frame[] {
  const deltas = content.filter((frame) => frame.isDelta);
  const middle = deltas[Math.ceil(deltas.length / 2) - 1];
  return middle ? content.slice(0, content.indexOf(middle) + 1) : [];
}

async function write(response: ServerResponse, data: string | Uint8Array, chunkBytes?: number): Promise<void> {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  const size = chunkBytes || bytes.length;
  for (let start = 0; start < bytes.length && !response.destroyed; start += size) {
    response.write(bytes.subarray(start, start + size));
    // Pausing everywhere would be slow, so it is kept for where a split matters most: inside a character.
    const splitsCharacter = ((bytes[start + size] ?? 0) & 0xc0) === 0x80;
    await (splitsCharacter ? sleep(BETWEEN_CHUNKS_MS) : nextTurn());
  }
}
