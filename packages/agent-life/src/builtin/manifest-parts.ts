import type { JsonObject } from "@haru/agent-sdk";
import type { BuiltIn } from "../programs/types.ts";

/** Korean endings of a request: after a noun, as in 추가해 줘, and after a verb, as in 보여 줘. */
export const GIVE = "(?: ?(?:줘요?|주세요|줄래요?))";
export const DO = `(?: ?해${GIVE}?|하기)?`;
export const SHOW = `(?:(?:보여|알려)${GIVE}|보기)`;
export const REMOVE = `(?:삭제${DO}|지워${GIVE}?)`;

export const TEXT = { type: "string" };

/** Skills whose every phrase and pattern holds one of these words. */
export function about(subjects: RegExp, skills: BuiltIn[]): BuiltIn[] {
  return skills.map((skill) => ({ ...skill, subjects }));
}

export function inputs(properties: JsonObject, required: string[] = []): JsonObject {
  return { schema: { type: "object", properties, required, additionalProperties: false } };
}

/** A text input, with the question that is asked when it is missing. */
export function asked(en: string, ko: string, description?: string): JsonObject {
  return { type: "string", ask_i18n: { en, ko }, ...(description && { description }) };
}

export function example(name: string, args: JsonObject, status: string, ...summary: string[]): JsonObject {
  return { name, args, expect: { status, summary_includes: summary } };
}
