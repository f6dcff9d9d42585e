import type { Json } from "@haru/agent-sdk";
import * as z from "zod";
import { checked, jsonObject, optional } from "../schemas.ts";
import type { Outcome, SkillResult } from "./types.ts";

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
