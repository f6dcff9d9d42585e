import { connectedServices } from "../connections/store.ts";
import type { BuiltIn } from "../programs/types.ts";
import { SKILLS as MEMOS } from "./memos/skills.ts";
import { SKILLS as TODOS } from "./todos/skills.ts";

/** There with nothing connected. So are those of `schedules/skills.ts`, which read this list and so cannot be in it. */
export const BUILT_INS: BuiltIn[] = [...MEMOS, ...TODOS];

/** Apart from the connectors, since one that schedules something needs the list of skills. */
export const SERVICE_SKILLS: Record<string, () => Promise<{ SKILLS: BuiltIn[] }>> = {
  mail: () => import("./mail/skills.ts"),
  calendar: () => import("./calendar/skills.ts"),
  github: () => import("./github/skills.ts"),
  stripe: () => import("./stripe/skills.ts"),
  news: () => import("./news/skills.ts"),
  meals: () => import("./meals/skills.ts"),
  social: () => import("./social/skills.ts"),
  briefing: () => import("./briefing/skills.ts"),
};

/** The skills of the services that are connected. */
export async function connectedBuiltIns(haruHome: string): Promise<BuiltIn[]> {
  const connected = await connectedServices(haruHome);
  const groups = Object.entries(SERVICE_SKILLS).flatMap(([name, load]) => (connected.has(name) ? load() : []));
  return (await Promise.all(groups)).flatMap(({ SKILLS }) => SKILLS);
}
