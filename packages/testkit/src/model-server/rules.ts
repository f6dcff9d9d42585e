import { type Field, string } from "./json.ts";
import type { RecordedRequest } from "./types.ts";

/** Why a request breaks a rule. Nothing is yielded when it keeps it. */
export type Reasons = Generator<string>;

/** Checks by rule id. Each may assume that those before it passed. */
export type Rules<Subject> = Record<string, (subject: Subject) => Reasons>;

/** `RULE: why` for the first rule that is broken. */
export function firstViolation<Subject>(rules: Rules<Subject>, subject: Subject): string | undefined {
  for (const [id, check] of Object.entries(rules)) {
    for (const reason of check(subject)) return `${id}: ${reason}`;
  }
  return undefined;
}

export function checkKey({ protocol, headers }: RecordedRequest, expected: string | undefined): string | undefined {
  const bearer = /^Bearer (\S+)$/.exec(headers.authorization ?? "")?.[1];
  const key = {
    anthropic: bearer ?? headers["x-api-key"],
    responses: bearer,
    gemini: headers["x-goog-api-key"],
    chat: bearer,
  }[protocol];
  if (!key) return protocol === "chat" && expected === undefined ? undefined : "AUTH: the request has no key";
  return expected === undefined || key === expected ? undefined : "AUTH: the key is wrong";
}

export function checkStreamed({ protocol, body }: RecordedRequest): string | undefined {
  if (protocol === "gemini" || (body.stream === true && string(body.model))) return undefined;
  return "REQUEST: this server needs a model and stream: true";
}

export function repeated(values: Field[]): Field[] {
  const seen = new Set<Field>();
  return values.filter((value) => seen.size === seen.add(value).size);
}

export function isOneOf(value: Field, allowed: string[]): boolean {
  return allowed.includes(string(value));
}
