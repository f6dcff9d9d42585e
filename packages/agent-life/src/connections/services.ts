import type { BuiltIn } from "../programs/types.ts";
import type { Connector } from "./types.ts";

export interface Service {
  about: string;
  connector(): Promise<{ connector: Connector }>;
  /** They exist only once the service is connected. */
  skills?(): Promise<{ SKILLS: BuiltIn[] }>;
}

/** Everything that `haru connect` knows. */
export const SERVICES: Record<string, Service> = {
  telegram: { about: "chat with haru on Telegram", connector: () => import("../channels/telegram/connector.ts") },
  discord: { about: "chat with haru on Discord", connector: () => import("../channels/discord/connector.ts") },
  endpoint: {
    about: "an OpenAI-compatible address, for glasses and voice shortcuts",
    connector: () => import("../endpoint/connector.ts"),
  },
  mail: {
    about: "read, triage and send mail over IMAP and SMTP",
    connector: () => import("../builtin/mail/connector.ts"),
    skills: () => import("../builtin/mail/skills.ts"),
  },
  calendar: {
    about: "an iCal address, a CalDAV server or Google Calendar",
    connector: () => import("../builtin/calendar/connector.ts"),
    skills: () => import("../builtin/calendar/skills.ts"),
  },
  github: {
    about: "notifications",
    connector: () => import("../builtin/github/connector.ts"),
    skills: () => import("../builtin/github/skills.ts"),
  },
  stripe: {
    about: "sales, refunds and fees",
    connector: () => import("../builtin/stripe/connector.ts"),
    skills: () => import("../builtin/stripe/skills.ts"),
  },
  news: {
    about: "RSS and Atom feeds",
    connector: () => import("../builtin/news/connector.ts"),
    skills: () => import("../builtin/news/skills.ts"),
  },
  meals: {
    about: "a log of meals, weight and workouts",
    connector: () => import("../builtin/meals/connector.ts"),
    skills: () => import("../builtin/meals/skills.ts"),
  },
  social: {
    about: "a record of posts, and drafts of the next",
    connector: () => import("../builtin/social/connector.ts"),
    skills: () => import("../builtin/social/skills.ts"),
  },
  briefing: {
    about: "one message each morning, from all of these",
    connector: () => import("../builtin/briefing/connector.ts"),
    skills: () => import("../builtin/briefing/skills.ts"),
  },
};
