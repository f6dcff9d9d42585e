import type { Json } from "@haru/agent-sdk";
import type { Moment } from "../dates/calendar.ts";
import type { SkillContext, SkillInput } from "../programs/types.ts";

export function textArgument(value: Json | undefined): string {
  return typeof value === "string" ? value.normalize().replace(/\r\n?/g, "\n").trim() : "";
}

export function momentOf(ctx: SkillContext, { sources }: SkillInput): Moment {
  return { now: Date.parse(ctx.now()), zone: sources.timezone, locale: sources.locale };
}
