import type { JsonObject, Tool } from "@haru/agent-core";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as z from "zod";
import { usableSchema } from "./mcp/schema.ts";

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type Checked<Value> = { readonly value: Value; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** What haru uses of the Standard Schema interface, which lets a program bring its own copy of any schema library. */
export interface StandardSchema<Value> {
  readonly "~standard": {
    readonly vendor: string;
    readonly validate: (value: unknown) => Checked<Value> | Promise<Checked<Value>>;
    readonly jsonSchema?: { readonly input: (options: { readonly target: "draft-2020-12" }) => unknown };
  };
}

/** Gives what the gate checks calls with, and what the model is shown. */
export function adoptSchema<Input>(given: StandardSchema<Input> | JsonObject): Pick<Tool<Input>, "input" | "schema"> {
  const schema = usableSchema(isStandard(given) ? jsonSchemaOf(given) : given);
  const check = isStandard(given) ? given["~standard"].validate : checkerOf<Input>(given);
  const input = z.unknown().transform((value, context): Input => {
    const checked = check(value);
    if (checked instanceof Promise) {
      checked.catch(() => {});
      throw new Error("The tool's schema threw, or has an asynchronous check. Such checks belong in its run function.");
    }
    if (!checked.issues) return checked.value;
    for (const { message, path = [] } of checked.issues) {
      const keys = Array.from(path, (step) => (typeof step === "object" ? step.key : step));
      context.addIssue({ code: "custom", message, path: keys });
    }
    return z.NEVER;
  });
  return { input, schema };
}

function isStandard<Input>(given: StandardSchema<Input> | JsonObject): given is StandardSchema<Input> {
  // The JSON Schema that zod writes carries the interface too, and is then as good as its source.
  return "~standard" in given;
}

function jsonSchemaOf(given: StandardSchema<unknown>): unknown {
  const { jsonSchema, vendor } = given["~standard"];
  if (jsonSchema) return jsonSchema.input({ target: "draft-2020-12" });
  // zod/mini, and zod before 4.2.
  if (given instanceof z.core.$ZodType) return z.toJSONSchema(given, { io: "input" });
  throw new Error(`this version of ${vendor} cannot write JSON Schema. Use zod 4, or plain JSON Schema.`);
}

function checkerOf<Input>({ $schema, ...schema }: JsonObject): (value: unknown) => Checked<Input> {
  // A raw zod shape has no keyword that ajv knows, and so would let everything through.
  if (schema.type !== "object") throw new Error('its input must be a schema, or JSON Schema with "type": "object".');
  const Dialect = /draft-0/.test(String($schema)) ? Ajv : Ajv2020;
  const isValid = new Dialect({
    strict: false,
    allErrors: true,
    validateFormats: false,
    useDefaults: true,
  }).compile<Input>(schema);
  return (given) => {
    // Defaults are filled in place, and the call is already in the timeline.
    const value = structuredClone(given);
    if (isValid(value)) return { value };
    const issues = (isValid.errors ?? []).map(({ instancePath, message = "is not valid", params }) => ({
      message,
      path: [
        ...instancePath.split("/").slice(1),
        ...("additionalProperty" in params ? [params.additionalProperty] : []),
      ],
    }));
    return { issues };
  };
}
