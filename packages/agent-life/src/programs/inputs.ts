import { type JsonObject, listOf, objectOf } from "@haru/agent-sdk";
import type { Manifest } from "./types.ts";

/** One property of a skill's input schema. */
export interface Input {
  name: string;
  schema: JsonObject;
  type: string;
  isRequired: boolean;
  isLasting: boolean;
}

/** As the schema lists them. */
export function declaredInputsOf({ inputSchema }: Manifest): Input[] {
  return Object.keys(objectOf(inputSchema.properties)).map((name) => inputNamed(name, inputSchema));
}

/** The required ones come first, in the order in which they are asked for. */
export function inputsOf({ inputSchema }: Manifest): Input[] {
  const names = [...listOf(inputSchema.required).map(String), ...Object.keys(objectOf(inputSchema.properties))];
  return [...new Set(names)].map((name) => inputNamed(name, inputSchema));
}

/** What plain text after a command stands for: the one required input, or else the one that is text. */
export function mainInputOf(inputs: Input[]): Input | undefined {
  const required = inputs.filter(({ isRequired }) => isRequired);
  const candidates = required.length > 0 ? required : inputs;
  const [only, another] = candidates.length > 1 ? candidates.filter(({ type }) => type === "string") : candidates;
  return another ? undefined : only;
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

function inputNamed(name: string, { properties, required }: JsonObject): Input {
  const schema = objectOf(objectOf(properties)[name]);
  const isRequired = listOf(required).map(String).includes(name);
  return { name, schema, type: typeOf(schema), isRequired, isLasting: schema.lasting === true };
}
