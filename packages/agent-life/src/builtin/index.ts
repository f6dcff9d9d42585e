import { connectedServices } from "../connections/store.ts";
import type { BuiltIn } from "../programs/types.ts";
import { MEMO_SKILLS } from "./memo-skills.ts";
import { TODO_SKILLS } from "./todo-skills.ts";

const subjects = /\b(?:memos?|note|to[- ]?dos?|remind)\b|메모(?!리)|할\s*일|투두/i;

// A wrong run costs more than a request, so a pattern takes free words only after a colon or beside a time.
// "Add milk to my to-dos" has the form of "add due dates to my to-dos": hints take both to the model.
export const BUILT_INS: BuiltIn[] = [...MEMO_SKILLS, ...TODO_SKILLS].map((each) => ({ ...each, subjects }));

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
