import { isJsonObject, type JsonObject } from "@haru/agent-core";
import { type Field, object } from "./json.ts";

const SCHEMA_MAPS = ["properties", "patternProperties", "$defs", "definitions"];
const SCHEMA_HOLDERS = [
  "items",
  "prefixItems",
  "additionalProperties",
  "anyOf",
  "oneOf",
  "allOf",
  "not",
  "if",
  "then",
  "else",
];

/** A schema and every schema within it. A property that is merely named like a keyword is not taken for one. */
export function schemasIn(schema: Field): JsonObject[] {
  if (!isJsonObject(schema)) return [];
  const children = [
    ...SCHEMA_MAPS.flatMap((keyword) => Object.values(object(schema[keyword]))),
    ...SCHEMA_HOLDERS.flatMap((keyword) => schema[keyword] ?? []),
  ];
  return [schema, ...children.flatMap(schemasIn)];
}

export function optionalProperties(schema: JsonObject): string[] {
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.keys(object(schema.properties)).filter((name) => !required.includes(name));
}

export function hasType(schema: JsonObject, type: string): boolean {
  return [schema.type].flat().includes(type);
}
