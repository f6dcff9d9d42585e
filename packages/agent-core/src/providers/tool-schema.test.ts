import { expect, test } from "vitest";
import type { JsonObject } from "../model/json.ts";
import { PROTOCOLS } from "../model/model.ts";
import { adaptSchema } from "./tool-schema.ts";

const TEXT = { type: "string" };
const object = (properties: JsonObject, more: JsonObject = {}) => ({ type: "object", properties, ...more });

test.each(PROTOCOLS)("%s keeps properties that are named like keywords", (protocol) => {
  const schema = object({ pattern: TEXT, const: TEXT, propertyNames: TEXT }, { required: ["pattern"] });
  expect(adaptSchema({ $schema: "draft", ...schema }, protocol)).toEqual(schema);
});

test.each(PROTOCOLS)("%s gets alternatives at the root as one object", (protocol) => {
  const schema = {
    allOf: [object({ id: TEXT }, { required: ["id"] })],
    oneOf: [object({ to: TEXT }, { required: ["to"] }), object({ to: { type: "number" } })],
  };
  expect(adaptSchema(schema, protocol)).toEqual(
    object({ id: TEXT, to: { anyOf: [TEXT, { type: "number" }] } }, { required: ["id"] }),
  );
});

test("OpenAI gets items for arrays, and no lookaround or propertyNames", () => {
  const plain = { ...TEXT, pattern: "^(?:a|b)$" };
  const schema = object(
    { list: { type: "array" }, name: { ...TEXT, pattern: "(?!x)" }, plain },
    { propertyNames: TEXT },
  );
  expect(adaptSchema(schema, "responses")).toEqual(object({ list: { type: "array", items: {} }, name: TEXT, plain }));
});

test("Gemini gets an enum for a const", () => {
  expect(adaptSchema(object({ on: { anyOf: [{ const: false }] } }), "gemini")).toEqual(
    object({ on: { anyOf: [{ enum: [false] }] } }),
  );
});

test("Anthropic is told in words about properties whose names it refuses", () => {
  expect(adaptSchema(object({ $top: TEXT, id: TEXT }, { required: ["$top", "id"] }), "anthropic")).toEqual(
    object(
      { id: TEXT },
      { required: ["id"], additionalProperties: true, description: 'Also takes: {"$top":{"type":"string"}}' },
    ),
  );
});
