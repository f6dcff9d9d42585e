import { ConfigError, isJsonObject, type Json, type JsonObject } from "@haru/agent-sdk";

// Readers for the fields of what a host sends. Null counts as absent, and a value of another kind is an error.

export function textIn(holder: JsonObject, name: string): string | undefined {
  return fieldIn(holder, name, "text", (value) => typeof value === "string");
}

export function objectIn(holder: JsonObject, name: string): JsonObject | undefined {
  return fieldIn(holder, name, "an object", isJsonObject);
}

export function textsIn(holder: JsonObject, name: string): string[] {
  const fits = (value: Json): value is string[] =>
    Array.isArray(value) && value.every((one) => typeof one === "string");
  return fieldIn(holder, name, "a list of texts", fits) ?? [];
}

export function objectsIn(holder: JsonObject, name: string): JsonObject[] {
  const fits = (value: Json): value is JsonObject[] => Array.isArray(value) && value.every(isJsonObject);
  return fieldIn(holder, name, "a list of objects", fits) ?? [];
}

function fieldIn<T extends Json>(
  holder: JsonObject,
  name: string,
  kind: string,
  fits: (value: Json) => value is T,
): T | undefined {
  const value = holder[name] ?? undefined;
  if (value === undefined || fits(value)) return value;
  throw new ConfigError(`"${name}" must be ${kind}.`);
}
