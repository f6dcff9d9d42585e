// Signatures hold no server state, so a history saved against one server is valid on the next.
import { createHash, type Hash, randomBytes } from "node:crypto";
import type { Field } from "./json.ts";

/** A multiple of four, so that seals laid end to end are still base64. */
export const SEAL_LENGTH = 16;

export function seal(...values: Field[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("base64").slice(0, SEAL_LENGTH);
}

/** The seal of each leading part of `items`, from none of them to all, in one pass. */
export function prefixSeals(items: Field[]): string[] {
  const hash = createHash("sha256");
  const current = (state: Hash): string => state.copy().digest("base64").slice(0, SEAL_LENGTH);
  return [current(hash), ...items.map((item) => current(hash.update(JSON.stringify(item ?? null))))];
}

export function randomTag(): string {
  return randomBytes(8).toString("hex");
}
