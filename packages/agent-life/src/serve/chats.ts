import { shorten } from "@haru/agent-sdk";
import { DAY_MS } from "../dates/calendar.ts";
import type { Address, Store } from "./store.ts";

const MAX_UNTOLD = 10;
const MAX_UNTOLD_LENGTH = 12_000;

export interface ChatState {
  /** Its current conversation. */
  session: string | null;
  /** The folder that the owner picked, with `~` for their home. */
  project: string | null;
  /** When either was last used or chosen. */
  time: number;
}

/** Something that was sent to a chat, and that its conversation does not know of yet. */
export interface Untold {
  seq: number;
  text: string;
  hasOutsideText: 0 | 1;
  time: number;
}

export function chatState(store: Store, { channel, chat }: Address): ChatState {
  const [state] = store.all<ChatState>("SELECT * FROM chats WHERE channel = ? AND chat = ?", channel, chat);
  return state ?? { session: null, project: null, time: 0 };
}

export function saveChat(
  store: Store,
  { channel, chat }: Address,
  { session, project }: Omit<ChatState, "time">,
): void {
  store.run("INSERT OR REPLACE INTO chats VALUES (?, ?, ?, ?, ?)", channel, chat, session, project, Date.now());
}

export function addUntold(store: Store, { channel, chat }: Address, text: string, hasOutsideText: boolean): void {
  const kept = shorten(text, MAX_UNTOLD_LENGTH);
  store.run(
    "INSERT INTO untold (channel, chat, text, hasOutsideText, time) VALUES (?, ?, ?, ?, ?)",
    ...[channel, chat, kept, Number(hasOutsideText), Date.now()],
  );
}

/** The latest few, oldest first. */
export function untoldIn(store: Store, { channel, chat }: Address): Untold[] {
  const sql = "SELECT * FROM untold WHERE channel = ? AND chat = ? AND time > ? ORDER BY seq DESC LIMIT ?";
  return store.all<Untold>(sql, channel, chat, Date.now() - 2 * DAY_MS, MAX_UNTOLD).reverse();
}

export function dropUntold(store: Store, { channel, chat }: Address, upTo = Number.MAX_SAFE_INTEGER): void {
  store.run("DELETE FROM untold WHERE channel = ? AND chat = ? AND seq <= ?", channel, chat, upTo);
}
