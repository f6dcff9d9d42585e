// haru and a skill's process exchange lines of JSON on descriptor 3. python/runner.py speaks the same.
import type { Json } from "@haru/agent-sdk";
import type { SkillInput } from "../types.ts";

/** haru's first message. */
export interface Start {
  entry: string;
  handler: string;
  input: SkillInput;
  /** For Python, the source of the module `haru_skill`. */
  types?: string;
}

/** haru's later messages, each the answer to a call. */
export interface Reply {
  id: number;
  value?: Json;
  error?: string;
}

export type FromSkill =
  | { type: "started" }
  | { type: "log"; level: "info" | "warn" | "error"; text: string }
  | { type: "call"; id: number; method: string; args: Json[] }
  | { type: "returned"; value: Json }
  | { type: "threw" | "cut off"; cause: string };
