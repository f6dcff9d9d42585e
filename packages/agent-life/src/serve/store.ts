import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { ConfigError } from "@haru/agent-sdk";

const VERSION = 1;
const BUSY_MS = 10_000;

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
    hasOutsideText INTEGER NOT NULL, time INTEGER NOT NULL);
  PRAGMA user_version = ${VERSION};`;

export const HOUR_MS = 3_600_000;

/** One chat of one channel. */
export interface Address {
  channel: string;
  chat: string;
}

type Value = string | number | null;

export function serveFolder(haruHome: string): string {
  return join(haruHome, "serve");
}

export function storePath(haruHome: string): string {
  return join(serveFolder(haruHome), "state.db");
}

/** What the service must not lose. Any process may open it. */
export class Store implements Disposable {
  readonly path: string;
  readonly #database: DatabaseSync;

  constructor(haruHome: string) {
    const path = storePath(haruHome);
    this.path = path;
    mkdirSync(serveFolder(haruHome), { recursive: true, mode: 0o700 });
    try {
      // Never opens a file that exists, since closing it would drop this process's locks on it.
      writeFileSync(path, "", { flag: "wx", mode: 0o600 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    this.#database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(path);
    try {
      this.#database.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA secure_delete = ON`);
      const version = this.all<{ user_version: number }>("PRAGMA user_version")[0]?.user_version ?? 0;
      if (version > VERSION) throw new ConfigError(`${path} was written by a newer haru.`);
      // No write-ahead log: it would keep the texts of messages after they are erased.
      if (version < VERSION) this.atomically(() => this.#database.exec(TABLES));
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#database.prepare(sql).all(...values) as Row[];
  }

  /** Gives how many rows changed. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#database.prepare(sql).run(...values).changes);
  }

  atomically<T>(work: () => T): T {
    this.#database.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.#database.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#database.isTransaction !== false) this.#database.exec("ROLLBACK");
      throw error;
    }
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
