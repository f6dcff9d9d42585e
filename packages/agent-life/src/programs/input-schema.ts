import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { checkArguments } from "./arguments.ts";
import type { Fields } from "./fields.ts";

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const BOUNDS = ["minLength", "maxLength", "minimum", "maximum", "minItems", "maxItems"];

export function readInputSchema(input: Fields): JsonObject {
  if (input.get("properties") !== undefined) input.refuse("properties", "belongs under input.schema");
  const fields = input.map("schema");
  const schema = { type: "object", ...readSchema(fields) };
  if ([schema.type].flat()[0] !== "object") fields.refuse("type", "must be object");
  try {
    checkArguments({ inputSchema: schema }, {});
  } catch (error) {
    input.refuse("schema", `a default is wrong. ${messageOf(error)}`);
  }
  return schema;
}

/** The schema with the keywords that haru acts on in their proper spelling and type. The others stay as written. */
function readSchema(fields: Fields): JsonObject {
  const schema = { ...fields.value };
  const has = (key: string): boolean => fields.get(key) != null;
  if (has("type")) {
    const types = fields.list("type").map((type) => String(type).toLowerCase());
    if (!TYPES.includes(types[0] ?? "")) fields.refuse("type", `must be one of ${TYPES.join(", ")}, not ${types[0]}`);
    schema.type = types.length === 1 ? String(types[0]) : types;
  }
  if (has("properties")) {
    const properties = fields.map("properties");
    const read = Object.entries(properties.value).map(([key, item]) => [key, readSchema(properties.within(key, item))]);
    schema.properties = Object.fromEntries(read);
  }
  if (has("items")) schema.items = readSchema(fields.map("items"));
  if (fields.get("required") === true) fields.refuse("required", "must be a list of names, beside properties");
  else if (fields.get("required")) schema.required = fields.texts("required");
  if (has("enum")) schema.enum = fields.list("enum");
  if (has("ask")) schema.ask = fields.text("ask") ?? "";
  if (has("lasting")) schema.lasting = fields.flag("lasting") ?? false;
  for (const key of BOUNDS.filter(has)) {
    const bound = Number(fields.text(key));
    if (Number.isNaN(bound)) fields.refuse(key, "must be a number");
    schema[key] = bound;
  }
  return schema;
}
