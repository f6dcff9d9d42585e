import type { Agent, JsonObject } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Locale } from "../locale.ts";
import { localeOf } from "../locale.ts";
import type { Outcome, Program } from "../programs/types.ts";

export const RUN_SKILL = "RunSkill";

export type SkillCallInput = { id: string; args?: JsonObject; more?: boolean };

/** What is known of one RunSkill call, from when it is made until it ends. */
export interface SkillCall {
  /** How many skills are running above it. */
  depth: number;
  /** The zone that its days are cut in, if not the machine's. */
  zone?: string;
  program?: Program;
  /** It gets a receipt however it ends. */
  isOwed?: boolean;
  /** The question that has to be answered before it can run. */
  waiting?: string;
  /** It did not start, for a fault in its arguments that the model can mend. */
  isMistaken?: boolean;
  /** The mistaken call of which it is another try. */
  replaces?: string;
  outcome?: Outcome;
}

const CALLS = new WeakMap<Agent, Map<string, SkillCall>>();

export function callOf(agent: Agent, callId: string): SkillCall {
  const calls = CALLS.get(agent) ?? new Map<string, SkillCall>();
  const call = calls.get(callId) ?? { depth: 0 };
  CALLS.set(agent, calls.set(callId, call));
  return call;
}

export function forgetCall(agent: Agent, callId: string): void {
  CALLS.get(agent)?.delete(callId);
}

export function localeIn({ host }: Life): Locale {
  return localeOf(host.setup.configuration.settings.language, host.options.env);
}

/** Anything but a built-in skill that keeps to haru's own data. */
export function reachesOut({ source }: Program): boolean {
  return "folder" in source || source.reach === "outward";
}
