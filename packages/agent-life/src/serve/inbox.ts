import type { Incoming } from "../channels/types.ts";
import type { Address, Store } from "./store.ts";

export interface Received extends Address {
  seq: number;
  text: string;
  quoted: string | null;
  unreadable: string | null;
  time: number;
  /** Once its turn has begun: the session, and how many entries that had before. */
  session: string | null;
  firstEntry: number | null;
}

/** Undefined if it has been stored before. */
export function receive(
  store: Store,
  channel: string,
  { id, chat, text, quoted, unreadable }: Incoming,
): Received | undefined {
  return store.all<Received>(
    `INSERT INTO inbox (channel, id, chat, text, quoted, unreadable, time) VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO NOTHING RETURNING *`,
    ...[channel, id, chat, text.toWellFormed(), quoted?.toWellFormed() || null, unreadable ?? null, Date.now()],
  )[0];
}

/** Oldest first. */
export function messagesThatAre(store: Store, status: "waiting" | "begun"): Received[] {
  return store.all<Received>("SELECT * FROM inbox WHERE status = ? ORDER BY seq", status);
}

/** From here on it is never run again. */
export function markBegun(store: Store, { seq }: Received, session: string, firstEntry: number): void {
  store.run("UPDATE inbox SET status = 'begun', session = ?, firstEntry = ? WHERE seq = ?", session, firstEntry, seq);
}

/** Only its id is kept. */
export function markDone(store: Store, { seq }: Received): void {
  store.run("UPDATE inbox SET status = 'done', text = '', quoted = NULL WHERE seq = ?", seq);
}
