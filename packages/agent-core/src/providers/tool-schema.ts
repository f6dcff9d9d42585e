import { isJsonObject, type Json, type JsonObject, listOf, objectOf } from "../model/json.ts";
import type { Protocol } from "../model/model.ts";

type Rewrite = (schema: JsonObject) => JsonObject;

const REWRITES: Record<Protocol, Rewrite> = {
  anthropic: describeOddProperties,
  responses: forOpenAi,
  chat: forOpenAi,
  gemini: constToEnum,
};

/** Every request of a session has the same tools. */
const adapted = new WeakMap<JsonObject, Partial<Record<Protocol, JsonObject>>>();

/** Loosens a schema until the protocol takes it. Nothing unsafe follows, since arguments are validated locally. */
export function adaptSchema(schema: JsonObject, protocol: Protocol): JsonObject {
  const forms = adapted.get(schema) ?? {};
  adapted.set(schema, forms);
  forms[protocol] ??= rewriteAll(plainRoot(schema), REWRITES[protocol]);
  return forms[protocol];
}

/** No provider takes alternatives at the root, so their properties are pooled. */
function plainRoot(schema: JsonObject): JsonObject {
  const { oneOf, anyOf, allOf, enum: _enum, const: _const, not: _not, ...root } = schema;
  const branches = (list: Json | undefined): JsonObject[] => listOf(list).filter(isJsonObject).map(plainRoot);
  const binding = [root, ...branches(allOf)];
  const properties: JsonObject = {};
  for (const branch of [...binding, ...branches(oneOf), ...branches(anyOf)]) {
    for (const [name, property] of Object.entries(objectOf(branch.properties))) {
      const known = Object.hasOwn(properties, name) ? properties[name] : undefined;
      const differs = known !== undefined && JSON.stringify(known) !== JSON.stringify(property);
      properties[name] = differs ? { anyOf: [known, property] } : property;
    }
  }
  const required = [...new Set(binding.flatMap((branch) => listOf(branch.required)))];
  return { ...root, type: "object", properties, ...(required.length > 0 && { required }) };
}

const SCHEMA_MAPS = /^(properties|patternProperties|dependentSchemas|\$defs|definitions)$/;
const SCHEMA_HOLDERS = /^(items|prefixItems|contains|additionalProperties|anyOf|oneOf|allOf|not|if|then|else)$/;

/** Visits schemas only, so that a property that is merely named `const` or `pattern` stays as it is. */
function rewriteAll(schema: JsonObject, rewrite: Rewrite): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isJsonObject(value) ? rewriteAll(value, rewrite) : value;
  };
  const { $schema: _dialect, ...result } = schema;
  for (const [keyword, value] of Object.entries(result)) {
    if (SCHEMA_HOLDERS.test(keyword)) result[keyword] = visit(value);
    if (SCHEMA_MAPS.test(keyword)) {
      result[keyword] = Object.fromEntries(Object.entries(objectOf(value)).map(([name, item]) => [name, visit(item)]));
    }
  }
  return rewrite(result);
}

function forOpenAi({ propertyNames: _names, ...schema }: JsonObject): JsonObject {
  if (typeof schema.pattern === "string" && /\(\?<?[=!]/.test(schema.pattern)) delete schema.pattern;
  if ([schema.type].flat().includes("array")) schema.items ??= {};
  return schema;
}

function constToEnum({ const: only, ...schema }: JsonObject): JsonObject {
  return only === undefined ? schema : { ...schema, enum: [only] };
}

/** Anthropic refuses the whole request over one property name like `$filter`, so those move into the description. */
function describeOddProperties(schema: JsonObject): JsonObject {
  const isPlain = (name: Json): boolean => /^[\w.-]{1,64}$/.test(String(name));
  const entries = Object.entries(objectOf(schema.properties));
  const odd = entries.filter(([name]) => !isPlain(name));
  if (odd.length === 0) return schema;
  return {
    ...schema,
    description: `${schema.description ?? ""} Also takes: ${JSON.stringify(Object.fromEntries(odd))}`.trim(),
    properties: Object.fromEntries(entries.filter(([name]) => isPlain(name))),
    required: listOf(schema.required).filter(isPlain),
    additionalProperties: true,
  };
}
