import { isJsonObject, type JsonObject } from "@haru/agent-sdk";
import type { Manifest } from "../programs/types.ts";

export interface Parameter {
  name: string;
  schema: JsonObject;
  type: string;
  isRequired: boolean;
}

export function parametersOf({ inputSchema: { properties, required } }: Manifest): Parameter[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, given]) => {
    const schema = isJsonObject(given) ? given : {};
    const isRequired = Array.isArray(required) && required.includes(name);
    return { name, schema, type: String([schema.type].flat()[0] ?? "string"), isRequired };
  });
}

/** What plain text after a command stands for: the one required input, or else the one that is text. */
export function mainParameterOf(parameters: Parameter[]): Parameter | undefined {
  const required = parameters.filter(({ isRequired }) => isRequired);
  const candidates = required.length > 0 ? required : parameters;
  const [only, another] = candidates.length > 1 ? candidates.filter(({ type }) => type === "string") : candidates;
  return another ? undefined : only;
}
