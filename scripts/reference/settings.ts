import { CONFIG_KEYS } from "../../packages/agent-sdk/src/commands/config-keys.ts";
import { DEFAULT_CONTEXT } from "../../packages/agent-sessions/src/index.ts";
import { settingsJsonSchema } from "../../packages/agent-sessions/src/settings/json-schema.ts";
import { code, page, prose, table } from "./markdown.ts";

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

export function settingsPage(): string {
  const usual = new Map<string, unknown>([
    ...Object.entries(DEFAULT_CONTEXT).map(([key, value]) => [`context.${key}`, value] as const),
    ...CONFIG_KEYS.map(({ name, usual }) => [name, usual] as const),
  ]);
  const rows = keysOf(settingsJsonSchema(), "").map(([key, schema]) => {
    if (!schema.description) throw new Error(`The setting ${key} has no description in its schema.`);
    const value = usual.get(key);
    return [
      code(key),
      kindOf(schema),
      prose(schema.description) + (value === undefined ? "" : ` By default, ${code(value)}.`),
    ];
  });
  return page("Settings keys", [
    "Every key is optional. [Settings](../settings.md#keys) says which files are read, which keys count from Claude " +
      "Code's, and where each feature is explained.",
    table(["Key", "Value", "Meaning"], rows),
  ]);
}

/** An object that has a description is one row; any other is a row for each of its keys. */
function keysOf({ properties = {} }: Schema, prefix: string): [string, Schema][] {
  return Object.entries(properties).flatMap(([name, schema]): [string, Schema][] =>
    schema.properties && !schema.description ? keysOf(schema, `${prefix}${name}.`) : [[prefix + name, schema]],
  );
}

function kindOf(schema: Schema): string {
  const { type = "any", items, properties, additionalProperties: each } = schema;
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.const !== undefined) return code(schema.const);
  if (items) return `list of ${kindOf(items)}s`;
  if (properties) return `object with ${Object.keys(properties).map(code).join(", ")}`;
  if (typeof each === "object" && (each.properties || each.enum)) return `by name: ${kindOf(each)}`;
  return type;
}
