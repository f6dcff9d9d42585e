import * as z from "zod";
import type { Connection } from "../../connections/types.ts";
import { StateFile } from "../state-file.ts";
import { threadSchema } from "./threads.ts";

const listSchema = z.object({
  threads: z.array(threadSchema),
  /** There were more pages than haru reads. */
  isCut: z.boolean(),
  /** By GitHub's clock: nothing that arrived after the list was made is this old. */
  readUpTo: z.number(),
  fetchedAt: z.number(),
  lastModified: z.string().optional(),
});

const inboxSchema = z.object({
  account: z.string(),
  list: listSchema.optional(),
  checkedAt: z.number(),
  nextPollAt: z.number(),
  limitedUntil: z.number(),
  /** Rate limits in a row that named no time. */
  strikes: z.number(),
  nextWriteAt: z.number(),
  /** The unread threads as the user last saw them, listed or counted. */
  seen: z.array(threadSchema.extend({ number: z.number(), readUpTo: z.number() })),
  /** `readUpTo` of the last list that was not narrowed to a repository. */
  sawAllUpTo: z.number().optional(),
});

const stateSchema = z.object({ lastNumber: z.number(), inboxes: z.array(inboxSchema) });

export type List = z.infer<typeof listSchema>;
export type Inbox = z.infer<typeof inboxSchema>;
export type Seen = Inbox["seen"][number];
export type State = z.infer<typeof stateSchema>;

export function stateFile(haruHome: string): StateFile<State> {
  return new StateFile(haruHome, "github", stateSchema, { lastNumber: 0, inboxes: [] });
}

export function emptyInbox(account = ""): Inbox {
  return { account, checkedAt: 0, nextPollAt: 0, limitedUntil: 0, strikes: 0, nextWriteAt: 0, seen: [] };
}

/** Adds it if it is not there. */
export function inboxOf({ inboxes }: State, { account = "" }: Connection<unknown>): Inbox {
  const known = inboxes.find((each) => each.account === account);
  const inbox = known ?? emptyInbox(account);
  if (!known) inboxes.push(inbox);
  return inbox;
}
