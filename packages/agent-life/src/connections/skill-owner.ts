import type { BuiltIn } from "../programs/types.ts";
import { SERVICES } from "./services.ts";
import { connectedServices } from "./store.ts";

export async function skillsOf(service: string): Promise<BuiltIn[]> {
  return (await SERVICES[service]?.skills?.())?.SKILLS ?? [];
}

/** The service that brings a skill of this id or command, whether or not it is connected. */
export async function serviceOfSkill(word: string): Promise<string | undefined> {
  const isNamed = ({ manifest: { id, invocation } }: BuiltIn): boolean =>
    [id, Object(invocation).command].some((name) => name === word || name === `/${word}`);
  for (const service of Object.keys(SERVICES)) {
    if ((await skillsOf(service)).some(isNamed)) return service;
  }
  return undefined;
}

/** What to tell somebody who asks for a skill of a service that is not connected. */
export async function connectHint(haruHome: string, word: string): Promise<string | undefined> {
  const name = word.toLowerCase();
  const service = Object.hasOwn(SERVICES, name) && SERVICES[name]?.skills ? name : await serviceOfSkill(name);
  if (service === undefined || (await connectedServices(haruHome)).has(service)) return undefined;
  return `${service} is not connected. Run: haru connect ${service}`;
}
