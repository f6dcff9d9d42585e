import { join } from "node:path";
import { PrivateDatabase } from "../files/private-database.ts";

const VERSION = 1;

const TABLES = `
  CREATE TABLE IF NOT EXISTS inbox (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, channel TEXT NOT NULL, id TEXT NOT NULL, chat TEXT NOT NULL,
    text TEXT NOT NULL, quoted TEXT, unreadable TEXT, time INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting', session TEXT, firstEntry INTEGER,
    UNIQUE (channel, chat, id));
  CREATE INDEX IF NOT EXISTS inboxByStatus ON inbox (status);
  CREATE TABLE IF NOT EXISTS outbox (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, text TEXT NOT NULL,
    format TEXT NOT NULL, hasOutsideText INTEGER NOT NULL, wanted TEXT, channel TEXT, chat TEXT, time INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting', detail TEXT,
    begun INTEGER NOT NULL DEFAULT 0, confirmed INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX IF NOT EXISTS outboxByStatus ON outbox (status);
  CREATE TABLE IF NOT EXISTS chats (
    channel TEXT NOT NULL, chat TEXT NOT NULL, session TEXT, project TEXT, time INTEGER NOT NULL,
    PRIMARY KEY (channel, chat));
  CREATE TABLE IF NOT EXISTS untold (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, channel TEXT NOT NULL, chat TEXT NOT NULL, text TEXT NOT NULL,
    hasOutsideText INTEGER NOT NULL, time INTEGER NOT NULL);`;

/** One chat of one channel. */
export interface Address {
  channel: string;
  chat: string;
}

export function serveFolder(haruHome: string): string {
  return join(haruHome, "serve");
}

export function storePath(haruHome: string): string {
  return join(serveFolder(haruHome), "state.db");
}

/** What the service must not lose. Any process may open it. */
export class Store extends PrivateDatabase {
  constructor(haruHome: string) {
    super(storePath(haruHome), VERSION, TABLES);
  }
}
