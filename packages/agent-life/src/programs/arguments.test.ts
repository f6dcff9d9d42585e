import { expect, test } from "vitest";
import { checkArguments } from "./arguments.ts";

const check = (property, value) =>
  checkArguments({ inputSchema: { properties: { a: property } } }, { a: value }).args.a;

test.each([
  [{ type: "number" }, " -1.5 ", -1.5],
  [{ type: "integer", minimum: 3, maximum: 3 }, "3", 3],
  [{ type: "boolean" }, "false", false],
  [{ type: "string" }, 7, "7"],
  [{ type: ["string", "number"] }, true, "true"],
  [{ type: "string", maxLength: 2 }, "😀가", "😀가"],
  [{ type: "string", pattern: "^x$", format: "email" }, "other keywords", "other keywords"],
  [{ enum: ["서울"] }, "서울".normalize("NFD"), "서울"],
  [{ type: "integer", default: 5 }, null, 5],
  [{ type: "integer", default: 5 }, 0, 0],
  [{ type: "array", items: { type: "number" } }, ["1", 2], [1, 2]],
  [{ type: "object", properties: { b: { default: [] } } }, { c: 1 }, { b: [], c: 1 }],
])("%j takes %j as %j", (property, value, expected) => {
  expect(check(property, value)).toEqual(expected);
});

test.each([
  [{ type: "number" }, "", 'a must be a number, not "".'],
  [{ type: "number" }, "0x10", "a must be a number"],
  [{ type: "number" }, "1,234", "a must be a number"],
  [{ type: "integer" }, 1.5, "a must be an integer"],
  [{ type: "integer" }, "9007199254740993", "a must be an integer"],
  [{ type: "boolean" }, 1, "a must be a boolean"],
  [{ type: "string" }, [], "a must be a string"],
  [{ type: "integer", enum: [1, 2] }, "1", 'a must be one of 1, 2, not "1".'],
  [{ type: "number", maximum: 5 }, "6", "a must be at most 5"],
  [{ type: "string", minLength: 1 }, "", "a must have at least 1 character,"],
  [{ type: "array", minItems: 2 }, [1], "a must have at least 2 items"],
  [{ type: "array", maxItems: 0 }, [1], "a must have at most 0 items"],
  [{ type: "array", items: { required: ["b"] } }, [{}], "a[0].b is missing."],
  [{ properties: { b: {} }, additionalProperties: false }, { c: 1 }, "a.c is not an input. The inputs are: b."],
])("%j refuses %j", (property, value, cause) => {
  expect(() => check(property, value)).toThrow(cause);
});

test("names the required arguments that are absent, and have no default", () => {
  const inputSchema = { properties: { a: {}, b: { default: 1 } }, required: ["a", "b", "constructor"] };
  expect(checkArguments({ inputSchema }, { a: null })).toEqual({ args: { b: 1 }, missing: ["a", "constructor"] });
});
