// Readers for JSON that a client sent, and that may therefore have any shape.
import { isJsonObject, type Json, type JsonObject, parseJson } from "@haru/agent-core";

export type Field = Json | undefined;

export function object(value: Field): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function objects(value: Field): JsonObject[] {
  return Array.isArray(value) ? value.map(object) : [];
}

export function string(value: Field): string {
  return typeof value === "string" ? value : "";
}

/** Those of `names` that `value` has. */
export function present(value: Field, names: string[]): string[] {
  return names.filter((name) => name in object(value));
}

export function parseObject(text: string): JsonObject | undefined {
  const value = parseJson(text);
  return isJsonObject(value) ? value : undefined;
}
