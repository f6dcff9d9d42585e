import type { JsonObject } from "@haru/agent-sdk";
import * as z from "zod";

/** Python writes None for what it leaves out. */
export function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export const jsonObject = z.custom<JsonObject>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "must be an object",
);

/** Throws with the name of the first part that is wrong. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (issue) throw new Error(`${[name, ...issue.path].join(".")}: ${issue.message}.`);
  return data as T;
}
