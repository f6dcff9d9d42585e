import { isJsonObject, type JsonObject, listOf } from "@haru/agent-sdk";
import type { Manifest } from "./types.ts";

/** One property of a skill's input schema. */
export interface Input {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
  isLasting: boolean;
}

/** The required ones come first, in the order in which they are asked for. */
export function inputsOf({ inputSchema }: Manifest): Input[] {
  const properties = isJsonObject(inputSchema.properties) ? inputSchema.properties : {};
  const required = listOf(inputSchema.required).map(String);
  return [...new Set([...required, ...Object.keys(properties)])].map((name) => {
    const schema = isJsonObject(properties[name]) ? properties[name] : {};
    return { name, schema, isRequired: required.includes(name), isLasting: schema.lasting === true };
  });
}

/** Of a list of types, the first counts. */
export function typeOf({ type }: JsonObject): string {
  return String([type].flat()[0] ?? "string");
}

export function takesAnyWords(schema: JsonObject): boolean {
  return !schema.enum && ["string", "array"].includes(typeOf(schema));
}

/** Each skill has its own: one's `region` is where the user lives, and another's is a data centre. */
export function lastingKey({ id }: Manifest, { name }: Input): string {
  return `${id}.${name}`;
}
