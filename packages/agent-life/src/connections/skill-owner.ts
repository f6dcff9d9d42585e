import { SERVICE_SKILLS } from "../builtin/index.ts";
import type { BuiltIn } from "../programs/types.ts";
import { connectedServices } from "./store.ts";

export async function skillsOf(service: string): Promise<BuiltIn[]> {
  return (await SERVICE_SKILLS[service]?.())?.SKILLS ?? [];
}

/** The service that brings a skill of this id or command, whether or not it is connected. */
export async function serviceOfSkill(word: string): Promise<string | undefined> {
  const isNamed = ({ manifest: { id, invocation } }: BuiltIn): boolean =>
    [id, Object(invocation).command].some((name) => name === word || name === `/${word}`);
  for (const service of Object.keys(SERVICE_SKILLS)) {
    if ((await skillsOf(service)).some(isNamed)) return service;
  }
  return undefined;
}

/** What to tell somebody who asks for a skill of a service that is not connected. */
export async function connectHint(haruHome: string, word: string): Promise<string | undefined> {
  const name = word.toLowerCase();
  const service = Object.hasOwn(SERVICE_SKILLS, name) ? name : await serviceOfSkill(name);
  if (service === undefined || (await connectedServices(haruHome)).has(service)) return undefined;
  return notConnected(service);
}

/** Why an id is not among the skills that there are. */
export async function whyMissing(id: string): Promise<string> {
  const service = await serviceOfSkill(id);
  return service ? notConnected(service) : `There is no program skill ${id}.`;
}

function notConnected(service: string): string {
  return `${service} is not connected. Run: haru connect ${service}`;
}
