import type { Environment } from "@haru/agent-sdk";
import type { Connector } from "./types.ts";

export interface Service {
  about: string;
  connector(): Promise<{ connector: Connector }>;
}

/** Everything that `haru connect` knows. Their skills are in `SERVICE_SKILLS`. */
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
  },
  calendar: {
    about: "an iCal address, a CalDAV server or Google Calendar",
    connector: () => import("../builtin/calendar/connector.ts"),
  },
  github: { about: "notifications", connector: () => import("../builtin/github/connector.ts") },
  stripe: { about: "sales, refunds and fees", connector: () => import("../builtin/stripe/connector.ts") },
  news: { about: "RSS and Atom feeds", connector: () => import("../builtin/news/connector.ts") },
  meals: { about: "a log of meals, weight and workouts", connector: () => import("../builtin/meals/connector.ts") },
  social: {
    about: "a record of posts, and drafts of the next",
    connector: () => import("../builtin/social/connector.ts"),
  },
  briefing: {
    about: "one message each morning, from all of these",
    connector: () => import("../builtin/briefing/connector.ts"),
  },
};

/** A chat needs no connection in the settings, if variables give its bot. */
export function isSetByShell(name: string, env: Environment): boolean {
  return Boolean(env[`${name.toUpperCase()}_BOT_TOKEN`]?.trim());
}
