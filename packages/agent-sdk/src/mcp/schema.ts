import { isJsonObject, type Json, type JsonObject, listOf, objectOf } from "@haru/agent-core";
import * as z from "zod";

const MAX_NODES = 5000;
const MAX_DEPTH = 32;
const TYPES: Json[] = ["object", "array", "string", "number", "integer", "boolean", "null"];

/** The keywords that are kept, by what they must hold. One malformed keyword makes a provider refuse the request. */
const PLAIN: [RegExp, (value: Json) => boolean][] = [
  [/^(description|title|pattern|format)$/, (value) => typeof value === "string"],
  [/^(minimum|maximum|exclusiveM(in|ax)imum)$/, (value) => typeof value === "number"],
  [/^(min|max)(Length|Items|Properties)$/, (value) => Number.isInteger(value) && Number(value) >= 0],
  [/^uniqueItems$/, (value) => typeof value === "boolean"],
  [/^(enum|examples)$/, (value) => Array.isArray(value) && value.length > 0],
  [/^(const|default)$/, () => true],
];

/**
 * A server's schema as plain JSON Schema with no references, for each provider's adapter to work from. It is only
 * ever loosened, since the server checks its own arguments. Throws why it cannot be used.
 */
export function usableSchema(written: unknown): JsonObject {
  const root = written ?? {};
  if (!isJsonObject(root)) throw new Error("its schema is not an object");
  let nodes = 0;

  function clean(node: Json | undefined, open: string[], depth: number): JsonObject {
    if (++nodes > MAX_NODES || depth > MAX_DEPTH) throw new Error("its schema is too large");
    if (!isJsonObject(node)) return {};
    const { $ref, nullable, ...own } = node;
    if (nullable === true && typeof own.type === "string" && own.type !== "null") own.type = [own.type, "null"];
    if (typeof $ref === "string") {
      const target = lookUp(root as JsonObject, $ref);
      // Where a schema comes round to itself, its kind is all that is left to say.
      if (open.includes($ref)) return clean({ type: target.type ?? null, ...own }, open, depth);
      return clean({ ...target, ...own }, [...open, $ref], depth + 1);
    }
    const inner = (value: Json | undefined): JsonObject => clean(value, open, depth + 1);
    const entries = Object.entries(own).map(([keyword, value]) => [keyword, cleanValue(keyword, value, inner)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  const schema = clean(root, ["#"], 0);
  if (![schema.type ?? "object"].flat().includes("object")) throw new Error("its arguments are not an object");
  return { ...schema, type: "object" };
}

function cleanValue(keyword: string, value: Json, inner: (value: Json) => JsonObject): Json | undefined {
  const list = listOf(value);
  switch (keyword) {
    case "type":
      return [value].flat().every((type) => TYPES.includes(type)) && String(value) ? value : undefined;
    case "required":
      return list.length > 0 ? [...new Set(list.filter((name) => typeof name === "string"))] : undefined;
    case "properties":
      return Object.fromEntries(Object.entries(objectOf(value)).map(([k, v]) => [k, inner(v)]));
    case "items":
      return list.length > 0 ? { anyOf: list.map(inner) } : inner(value);
    case "additionalProperties":
      return typeof value === "boolean" ? value : inner(value);
    case "anyOf":
    case "oneOf":
    case "allOf":
    case "prefixItems":
      return list.length > 0 ? list.map(inner) : undefined;
    default:
      return PLAIN.some(([keywords, fits]) => keywords.test(keyword) && fits(value)) ? value : undefined;
  }
}

function lookUp(root: JsonObject, reference: string): JsonObject {
  let node: Json | undefined = /^#(\/|$)/.test(reference) ? root : undefined;
  for (const step of reference.split("/").slice(1)) {
    const key = decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    node = node && typeof node === "object" && Object.hasOwn(node, key) ? (node as JsonObject)[key] : undefined;
  }
  if (node === undefined) throw new Error(`its schema refers to ${reference}, which it does not hold`);
  return objectOf(node);
}

/** Catches the commonest slips before anybody is asked to approve them, and lets the gate mend what it can. */
export function inputOf({ required, properties }: JsonObject): z.ZodType<JsonObject> {
  return z.custom<JsonObject>(isJsonObject).superRefine((input, context) => {
    const fault = (name: string, message: string): void => context.addIssue({ code: "custom", path: [name], message });
    for (const name of listOf(required).map(String)) {
      if (input[name] === undefined) fault(name, "required");
    }
    for (const [name, property] of Object.entries(objectOf(properties))) {
      const { type, default: fallback } = objectOf(property);
      const value = input[name];
      const isQuoted = typeof value === "string" && /^(number|integer|boolean)$/.test(String(type));
      const isStrayNull = value === null && typeof type === "string" && type !== "null" && fallback !== null;
      if (isQuoted || isStrayNull) fault(name, `expected ${type}`);
    }
  });
}
