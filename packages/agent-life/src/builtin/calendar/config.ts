import * as z from "zod";
import { readConnections } from "../../connections/store.ts";
import type { Connection } from "../../connections/types.ts";

export const SERVICE = "calendar";

export const GOOGLE = {
  authUrl: "https://accounts.google.com/o/oauth2/v2/auth",
  tokenUrl: "https://oauth2.googleapis.com/token",
  apiUrl: "https://www.googleapis.com/calendar/v3",
};

export const CALDAV_PRESETS: Record<string, string> = {
  iCloud: "https://caldav.icloud.com/",
  Naver: "https://caldav.calendar.naver.com/",
  Fastmail: "https://caldav.fastmail.com/dav/",
};

export interface Choices {
  /** Where new events go. */
  default?: string;
  /** Calendars to leave out, by name. */
  hide?: string[];
}

export interface GoogleConfig extends Choices, Partial<typeof GOOGLE> {
  kind: "google";
  clientId: string;
}

export type Config = GoogleConfig | (Choices & ({ kind: "ical"; file?: string } | CaldavConfig));
export type Account = Connection<Config>;

interface CaldavConfig {
  kind: "caldav";
  url: string;
  user: string;
}

export function readAccounts(haruHome: string): Promise<Account[]> {
  const url = z.url({ protocol: /^https?$/ });
  const choices = { default: z.string().optional(), hide: z.array(z.string()).optional() };
  const addresses = { authUrl: url.optional(), tokenUrl: url.optional(), apiUrl: url.optional() };
  const schema = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("ical"), file: z.string().optional() }),
    z.object({ kind: z.literal("caldav"), url, user: z.string(), ...choices }),
    z.object({ kind: z.literal("google"), clientId: z.string(), ...addresses, ...choices }),
  ]);
  return readConnections<Config>(haruHome, SERVICE, schema);
}
