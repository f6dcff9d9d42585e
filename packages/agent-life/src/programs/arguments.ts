import { isDeepStrictEqual } from "node:util";
import { counted, headOf, isJsonObject, type Json, type JsonObject } from "@haru/agent-sdk";
import type { Manifest } from "./types.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export class WrongArguments extends Error {}

/** The arguments, coerced and with their defaults, and the required ones that are absent. A wrong value throws. */
export function checkArguments(
  { inputSchema }: Pick<Manifest, "inputSchema">,
  given: JsonObject,
): { args: JsonObject; missing: string[] } {
  const problems: string[] = [];
  const args = checkProperties(inputSchema, given, "", problems);
  if (problems.length > 0) throw new WrongArguments(problems.join(" "));
  return { args, missing: absent(inputSchema, args) };
}

function absent({ required }: JsonObject, value: JsonObject): string[] {
  return (Array.isArray(required) ? required.map(String) : []).filter((name) => !Object.hasOwn(value, name));
}

function checkProperties(schema: JsonObject, given: JsonObject, prefix: string, problems: string[]): JsonObject {
  const properties = new Map(Object.entries(isJsonObject(schema.properties) ? schema.properties : {}));
  // Models write null for what they mean to leave out.
  const values = new Map(Object.entries(given).filter(([key, value]) => value != null || !properties.has(key)));
  for (const key of values.keys()) {
    if (schema.additionalProperties !== false || properties.has(key)) continue;
    problems.push(`${prefix}${key} is not an input. The inputs are: ${[...properties.keys()].join(", ") || "none"}.`);
  }
  for (const [key, property] of properties) {
    if (!isJsonObject(property)) continue;
    const value = values.get(key) ?? structuredClone(property.default);
    if (value != null) values.set(key, check(property, value, prefix + key, problems));
    else if (given[key] === null && [property.type].flat().includes("null")) values.set(key, null);
  }
  return Object.fromEntries(values);
}

function check(schema: JsonObject, given: Json, name: string, problems: string[]): Json {
  const refuse = (wanted: string): Json => {
    problems.push(`${name} must ${wanted}, not ${headOf(JSON.stringify(given), 80)}.`);
    return given;
  };
  const choices = Array.isArray(schema.enum) ? schema.enum : undefined;
  const choice = choices?.find((each) => isDeepStrictEqual(composed(each), composed(given)));
  if (choices && choice === undefined) {
    return refuse(`be one of ${choices.map((each) => JSON.stringify(each)).join(", ")}`);
  }
  const [type] = [schema.type].flat();
  const value = coerced(type, choice ?? given);
  if (value === undefined) return refuse(`be ${/^[aeiou]/.test(String(type)) ? "an" : "a"} ${type}`);

  const bound = (size: number, least: Json | undefined, most: Json | undefined, unit?: string): void => {
    const wanted = (side: string, limit: number): string =>
      unit ? `have ${side} ${counted(limit, unit)}` : `be ${side} ${limit}`;
    if (typeof least === "number" && size < least) refuse(wanted("at least", least));
    if (typeof most === "number" && size > most) refuse(wanted("at most", most));
  };
  if (typeof value === "number") bound(value, schema.minimum, schema.maximum);
  if (typeof value === "string") bound([...value.normalize()].length, schema.minLength, schema.maxLength, "character");
  if (Array.isArray(value)) {
    bound(value.length, schema.minItems, schema.maxItems, "item");
    const { items } = schema;
    return isJsonObject(items) ? value.map((item, index) => check(items, item, `${name}[${index}]`, problems)) : value;
  }
  if (!isJsonObject(value)) return value;
  const object = checkProperties(schema, value, `${name}.`, problems);
  problems.push(...absent(schema, object).map((key) => `${name}.${key} is missing.`));
  return object;
}

function composed(value: Json): Json {
  return typeof value === "string" ? value.normalize() : value;
}

function coerced(type: Json | undefined, value: Json): Json | undefined {
  const word = typeof value === "object" ? undefined : String(value).trim().toLowerCase();
  switch (type) {
    case "string":
      return word === undefined ? undefined : String(value);
    case "number":
    case "integer": {
      const number = DECIMAL.test(word ?? "") ? Number(word) : Number.NaN;
      // A longer integer would lose its last digits.
      return (type === "integer" ? Number.isSafeInteger(number) : Number.isFinite(number)) ? number : undefined;
    }
    case "boolean":
      return word === "true" || word === "false" ? word === "true" : undefined;
    case "array":
      return Array.isArray(value) ? value : undefined;
    case "object":
      return isJsonObject(value) ? value : undefined;
    case "null":
      return value === null ? null : undefined;
    default:
      return value;
  }
}
