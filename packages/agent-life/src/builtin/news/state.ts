import * as z from "zod";
import { readConnections } from "../../connections/store.ts";
import type { Connection } from "../../connections/types.ts";
import { StateFile } from "../state-file.ts";

const itemSchema = z.object({ title: z.string(), link: z.string().optional(), published: z.string().optional() });

const memorySchema = z.object({
  name: z.string(),
  site: z.string(),
  title: z.string(),
  /** Hashes of the items that were taken in. It is absent until the feed has been read once. */
  known: z.array(z.string()).optional(),
  /** Stored and not yet shown, newest first. */
  waiting: z.array(itemSchema),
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

/** Each feed is an account. Its address is kept with the secrets, since nothing tells a private one from the rest. */
export type Feed = Connection<{ site?: string }>;

export function readFeeds(haruHome: string): Promise<Feed[]> {
  return readConnections(haruHome, "news", z.strictObject({ site: z.string().optional() }));
}

export function stateFile(haruHome: string): StateFile<State> {
  return new StateFile(haruHome, "news", stateSchema, { feeds: [], lastBatch: [] });
}

export function nameOf({ account }: Feed): string {
  return account ?? "news";
}

/** Adds it if it is not there. A name that has gone to another site starts afresh. */
export function memoryOf(state: State, feed: Feed): Memory {
  const [name, site] = [nameOf(feed), feed.config.site ?? ""];
  const known = state.feeds.find((each) => each.name === name && each.site === site);
  if (known) return known;
  const memory = { name, site, title: name, waiting: [], intervalMs: 0, checkedAt: 0, nextPollAt: 0, shownAt: 0 };
  state.feeds = [...state.feeds.filter((each) => each.name !== name), memory];
  return memory;
}
