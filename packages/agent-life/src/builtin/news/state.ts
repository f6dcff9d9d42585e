import * as z from "zod";
import { readConnections, saveConnection } from "../../connections/store.ts";
import type { Connection } from "../../connections/types.ts";
import { DAY_MS } from "../../dates/calendar.ts";
import type { Say } from "../../locale.ts";
import { secretOf } from "../accounts.ts";
import { StateFile } from "../state-file.ts";

/** Then an item that was never shown is no longer news. */
const WAITING_MS = 3 * DAY_MS;

const itemSchema = z.object({ title: z.string(), link: z.string().optional(), published: z.string().optional() });

const memorySchema = z.object({
  name: z.string(),
  site: z.string(),
  title: z.string(),
  /** Hashes of the items that were taken in. It is absent until the feed has been read once. */
  known: z.array(z.string()).optional(),
  /** Stored and not yet shown, newest first. */
  waiting: z.array(itemSchema.extend({ takenAt: z.number() })),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
  intervalMs: z.number(),
  checkedAt: z.number(),
  nextPollAt: z.number(),
  /** The turn in which it last had an item shown. */
  shownAt: z.number(),
  /** Why the last poll failed. */
  problem: z.string().optional(),
  isGone: z.boolean().optional(),
});

const stateSchema = z.object({
  feeds: z.array(memorySchema),
  lastBatch: z.array(itemSchema.extend({ feed: z.string(), feedTitle: z.string() })),
});

export type Item = z.infer<typeof itemSchema>;
export type Memory = z.infer<typeof memorySchema>;
export type State = z.infer<typeof stateSchema>;
export type Batch = State["lastBatch"];

/** Each feed is an account. Its address is in the settings if it is known to be public, and else with the secrets. */
export type Feed = Connection<{ site?: string; address?: string }>;

export function readFeeds(haruHome: string): Promise<Feed[]> {
  return readConnections(
    haruHome,
    "news",
    z.strictObject({ site: z.string().optional(), address: z.string().optional() }),
  );
}

export function saveFeed(
  haruHome: string,
  { account, config }: Feed,
  address: string,
  isPublic: boolean,
): Promise<void> {
  const site = config.site ?? "";
  const connection: Connection = isPublic
    ? { account, config: { site, address }, secrets: {} }
    : { account, config: { site }, secrets: { address } };
  return saveConnection(haruHome, "news", connection);
}

/** Undefined for a private feed in a home that was restored without secrets. */
export function storedAddress({ config, secrets }: Feed): string | undefined {
  return config.address ?? secrets.address;
}

export function addressOf(feed: Feed, say: Say): string {
  return storedAddress(feed) ?? secretOf("news", feed, "address", say);
}

export function stateFile(haruHome: string): StateFile<State> {
  return new StateFile(haruHome, "news", stateSchema, { feeds: [], lastBatch: [] });
}

export function nameOf({ account }: Feed): string {
  return account ?? "news";
}

/** Adds it if it is not there, and drops what has waited too long. A name that has gone to another site starts afresh. */
export function memoryOf(state: State, feed: Feed): Memory {
  const [name, site] = [nameOf(feed), feed.config.site ?? ""];
  const known = state.feeds.find((each) => each.name === name && each.site === site);
  if (known) {
    known.waiting = known.waiting.filter(({ takenAt }) => Date.now() - takenAt < WAITING_MS);
    return known;
  }
  const memory = { name, site, title: name, waiting: [], intervalMs: 0, checkedAt: 0, nextPollAt: 0, shownAt: 0 };
  state.feeds = [...state.feeds.filter((each) => each.name !== name), memory];
  return memory;
}
