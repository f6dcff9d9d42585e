import type { Json, JsonObject } from "@haru/agent-sdk";
import * as z from "zod";
import type { Outcome, SkillResult } from "./types.ts";

/** Python writes None for what it leaves out. */
export function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export const jsonObject = z.custom<JsonObject>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "must be an object",
);
const text = optional(z.union([z.string(), z.number().transform(String)], "must be text"));

const resultSchema = z.object(
  {
    status: optional(z.enum(["ok", "skipped", "error"], 'must be "ok", "skipped" or "error"')),
    title: text,
    summary: text,
    outputs: optional(
      z.record(z.string(), z.object({ content: z.string("must be text"), frontmatter: optional(jsonObject) })),
    ),
    data: optional(jsonObject),
    suggestions: optional(z.array(z.custom<Json>(), "must be a list")),
  },
  "must be an object",
);

/** Throws with the name of the first part that is wrong. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (issue) throw new Error(`${[name, ...issue.path].join(".")}: ${issue.message}.`);
  return data as T;
}

export function checkResult(value: unknown): SkillResult {
  return checked(resultSchema, value, "result");
}

export function outcomeOf(
  result: Omit<SkillResult, "status">,
  status: Outcome["status"],
  saved: string[] = [],
): Outcome {
  const { title = "", summary, data = {}, suggestions = [] } = result;
  return { status, title, summary: summary?.trim() ? summary : title, data, suggestions, saved };
}
