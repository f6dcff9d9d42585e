import type { JsonObject } from "@haru/agent-core";
import type { RecordedRequest, ScriptedReply } from "./types.ts";

export interface Frame {
  text: string;
  /** Carries a piece of reasoning, text or arguments. */
  isDelta?: boolean;
}

/** A reply as server-sent events. A fault strikes within `content`, so `closing` is never sent after one. */
export interface Stream {
  opening: Frame[];
  content: Frame[];
  closing: Frame[];
}

export interface HttpError {
  status: number;
  body: JsonObject;
}

export type ErrorKind = NonNullable<ScriptedReply["error"]>;
export type ScriptedCall = NonNullable<ScriptedReply["calls"]>[number];

/** How one protocol puts things on the wire. */
export interface Wire {
  stream(reply: ScriptedReply, request: RecordedRequest): Stream;
  error(kind: ErrorKind, retryAfterSeconds?: number): HttpError;
  invalidRequest(message: string): HttpError;
  keepAlive: string;
  /** What follows half a reply when the server fails after its 200. */
  streamError: string;
}

export function dataFrame(data: JsonObject, isDelta = false): Frame {
  return { text: `data: ${JSON.stringify(data)}\n\n`, isDelta };
}

export function eventFrame(type: string, fields: JsonObject = {}): Frame {
  return { text: `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`, isDelta: type.endsWith("delta") };
}

const MAX_PIECES = 64;
const MIN_PIECE_LENGTH = 4;

/** Splits text into deltas of whole characters. */
export function piecesOf(text: string, { paceMs }: ScriptedReply = {}): string[] {
  const length = paceMs ? MIN_PIECE_LENGTH : Math.max(MIN_PIECE_LENGTH, Math.ceil(text.length / MAX_PIECES));
  return text.match(new RegExp(`.{1,${length}}`, "gsu")) ?? [];
}

export function argumentsOf(call: ScriptedCall): string {
  return call.rawArguments ?? JSON.stringify(call.input ?? {});
}

export interface TokenUsage extends Required<NonNullable<ScriptedReply["usage"]>> {
  /** Input, cached or not. */
  prompt: number;
  /** The part of `output` that is reported as reasoning. */
  reasoning: number;
}

const CHARACTERS_PER_TOKEN = 4;

/** The scripted usage, or an estimate from the sizes of the request and the reply. */
export function usageOf(reply: ScriptedReply, request: RecordedRequest): TokenUsage {
  const tokens = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN);
  const said = [reply.reasoning, reply.text, ...(reply.calls ?? []).map(argumentsOf)].join("");
  const estimate: NonNullable<ScriptedReply["usage"]> = { input: tokens(request.text), output: tokens(said) };
  const { input, output, cacheRead = 0, cacheWrite = 0 } = reply.usage ?? estimate;
  const reasoning = reply.reasoning === undefined ? 0 : Math.floor(output / 2);
  return { input, output, cacheRead, cacheWrite, prompt: input + cacheRead + cacheWrite, reasoning };
}
