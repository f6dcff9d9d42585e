import type { JsonObject } from "@haru/agent-core";
import { object } from "../json.ts";
import { seal } from "../seal.ts";
import type { RecordedRequest } from "../types.ts";

/** Starts the id of every call that this server makes as Gemini. */
export const CALL_ID_PREFIX = "gemini_";

export function modelOf(request: RecordedRequest): string {
  return /models\/([^:]+):/.exec(request.path)?.[1] ?? "";
}

/** A model with no version in its id counts as the newest. */
export function versionOf(model: string): number {
  return Number(/^gemini-(\d+(?:\.\d+)?)/.exec(model)?.[1] ?? Number.POSITIVE_INFINITY);
}

export function signPart(model: string, part: JsonObject): string {
  const { name, args } = object(part.functionCall);
  return seal(model, part.text, name, args);
}
