import { messageOf, objectOf, parseJson } from "@haru/agent-sdk";
import * as z from "zod";

/** An archive's first entry. */
export const ABOUT = "haru-backup.json";
/** The folder in an archive that holds the home. */
export const CONTENT = "home";
/** Beside it, the one that holds the chats' folder. */
export const CHATS = "haru-chats";
export const VERSION = 1;

const path = z.string().startsWith("/");

const aboutSchema = z.object({
  version: z.literal(VERSION),
  created: z.iso.datetime(),
  /** Each as it was written, and with its links followed. */
  haruHome: z.tuple([path, path]),
  userHome: z.tuple([path, path]),
  zone: z.string(),
  /** The repositories that have a memory. A folder's name does not give its own away. */
  repositories: z.array(path),
  /** What was left out, and what to do about it. */
  notes: z.array(z.string()),
});

export type About = z.infer<typeof aboutSchema>;

export class Refusal extends Error {}

/** Whether SQLite found a database damaged, and not merely busy. */
export function isDamage(error: unknown): boolean {
  return /not a database|malformed/.test(messageOf(error));
}

export function parseAbout(text: string): About {
  const written = objectOf(parseJson(text));
  if (Number(written.version) > VERSION) throw new Refusal("was made by a newer haru. Upgrade this one");
  const { data } = aboutSchema.safeParse(written);
  if (!data) throw new Error(`${ABOUT} cannot be read`);
  return data;
}
