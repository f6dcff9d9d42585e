import type { JsonObject } from "@haru/agent-core";
import { type Field, objects, parseObject, string } from "../json.ts";
import { prefixSeals, SEAL_LENGTH, seal } from "../seal.ts";

/** What `encrypted_content` remembers of the reply it came in. */
export type ReasoningOrigin = {
  model: string;
  prefix: string;
  /** The id of the item that followed it, or "". */
  next: string;
};

export function itemsOf(body: JsonObject): JsonObject[] {
  return typeof body.input === "string" ? [{ role: "user", content: body.input }] : objects(body.input);
}

/** For each item, and then for the reply, the seal of all that comes before it. */
export function itemPrefixes(body: JsonObject): string[] {
  return prefixSeals([[body.instructions ?? "", body.tools ?? []], ...itemsOf(body)]).slice(1);
}

export function encrypt(origin: ReasoningOrigin): string {
  const payload = Buffer.from(JSON.stringify(origin)).toString("base64");
  return seal(payload) + payload;
}

export function decrypt(content: Field): ReasoningOrigin | undefined {
  const payload = string(content).slice(SEAL_LENGTH);
  if (content !== seal(payload) + payload) return undefined;
  return parseObject(Buffer.from(payload, "base64").toString()) as ReasoningOrigin | undefined;
}

/** The id of the reasoning item that came in the same reply as the item with this id, if one did. */
export function reasoningIdFor(itemId: Field): string | undefined {
  return /^(?:fc|msg)_(rs_[0-9a-f]+)_\d+$/.exec(string(itemId))?.[1];
}
