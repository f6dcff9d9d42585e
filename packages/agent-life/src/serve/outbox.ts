import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Store, serveFolder, storePath } from "./store.ts";
import type { Delivery, DeliveryState } from "./types.ts";

/** The file whose change tells a running service that another process has posted. */
export const BELL = "bell";

export interface Letter extends Delivery {
  /** A chat's conversation is told of a `delivery`. An `alert` is haru's own, and harmless if it comes twice. */
  kind: "delivery" | "reply" | "alert";
  /** By default, the owner's. */
  chat?: string;
}

export interface Stored extends Pick<Letter, "key" | "kind" | "text" | "format"> {
  seq: number;
  hasOutsideText: 0 | 1;
  /** The channel that it was addressed to, if any. */
  wanted: string | null;
  /** The channel that it is being sent on. */
  channel: string | null;
  chat: string | null;
  time: number;
  detail: string | null;
  /** How many of its pieces were handed to the service, and how many of those surely arrived. */
  begun: number;
  confirmed: number;
}

/** Stores it for `haru serve` to send, at once if that is running. */
export function post(haruHome: string, delivery: Delivery): void {
  using store = new Store(haruHome);
  if (enqueue(store, { ...delivery, kind: "delivery" })) {
    writeFileSync(join(serveFolder(haruHome), BELL), "\n", { mode: 0o600 });
  }
}

export function deliveryState(haruHome: string, key: string): DeliveryState | undefined {
  if (!existsSync(storePath(haruHome))) return undefined;
  using store = new Store(haruHome);
  const [row] = store.all<Stored & Pick<DeliveryState, "status">>(
    "SELECT status, channel, detail FROM outbox WHERE key = ?",
    key,
  );
  return row && { status: row.status, channel: row.channel ?? undefined, detail: row.detail ?? undefined };
}

/** False if its key has been posted before. */
export function enqueue(store: Store, { key, kind, text, format, hasOutsideText, channel, chat }: Letter): boolean {
  const wanted = channel?.trim().toLowerCase() || null;
  const added = store.run(
    `INSERT INTO outbox (key, kind, text, format, hasOutsideText, wanted, channel, chat, time)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
    ...[key, kind, text.toWellFormed(), format, Number(hasOutsideText), wanted, wanted, chat ?? null, Date.now()],
  );
  return added > 0;
}

/** Oldest first. */
export function waitingLetters(store: Store): Stored[] {
  return store.all<Stored>("SELECT * FROM outbox WHERE status = 'waiting' ORDER BY seq");
}

export function saveProgress(store: Store, { seq, channel, chat, begun, confirmed, detail }: Stored): void {
  store.run(
    "UPDATE outbox SET channel = ?, chat = ?, begun = ?, confirmed = ?, detail = ? WHERE seq = ?",
    ...[channel, chat, begun, confirmed, detail, seq],
  );
}

/** The text is kept only while the user may ask for it again. */
export function settle(store: Store, letter: Stored, status: Exclude<DeliveryState["status"], "waiting">): void {
  saveProgress(store, letter);
  const isErased = Number(status === "sent" || letter.kind === "alert");
  store.run("UPDATE outbox SET status = ?, text = iif(?, '', text) WHERE seq = ?", status, isErased, letter.seq);
}

/** Queues again, for this chat, whatever failed or may not have arrived. Gives how many. */
export function sendAgain(store: Store, channel: string, chat: string): number {
  return store.run(
    `UPDATE outbox SET status = 'waiting', wanted = ?1, channel = ?1, chat = ?2, begun = 0, confirmed = 0, time = ?3,
       detail = NULL
     WHERE status IN ('failed', 'unknown') AND text != '' AND (chat IS NULL OR (channel = ?1 AND chat = ?2))`,
    ...[channel, chat, Date.now()],
  );
}
