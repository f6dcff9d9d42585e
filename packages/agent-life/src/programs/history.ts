import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { isJsonObject, type Json, messageOf } from "@haru/agent-sdk";
import { matchQuery, searchTerms } from "../text/terms.ts";
import type { HistoryRow } from "./types.ts";

export const VERSION = 1;
const BUSY_MS = 5000;
const SQLITE_BUSY = 5;
const ISO_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

interface StoredRow {
  id: number;
  time: string;
  meta: string | null;
  content: string | null;
}

/** One skill's history. No file is made until a row is added. */
export class History {
  readonly #folder: string;
  readonly #file: string;
  #opened: Promise<DatabaseSync> | undefined;
  /** It lives in memory, so that a row deleted from the file leaves no copy. */
  #index: DatabaseSync | undefined;
  #indexedTo = 0;

  constructor(dataFolder: string) {
    this.#folder = dataFolder;
    this.#file = join(dataFolder, "history.db");
  }

  async append({ time, meta, content }: Omit<HistoryRow, "id">): Promise<HistoryRow> {
    checkTime("time", time);
    const insert = (await this.#open()).prepare("INSERT INTO history (time, meta, content) VALUES (?, ?, ?)");
    return { id: Number(insert.run(time, JSON.stringify(meta), content).lastInsertRowid), time, meta, content };
  }

  /** Rewrites a row as it is now, with no other writer in between. Undefined if it is gone. */
  async change(id: number, edit: (row: HistoryRow) => Omit<HistoryRow, "id">): Promise<HistoryRow | undefined> {
    const database = await this.#open();
    database.exec("BEGIN IMMEDIATE");
    try {
      const stored = database.prepare("SELECT * FROM history WHERE id = ?").get(id);
      if (!stored) return undefined;
      const { time, meta, content } = edit(rowOf(stored as unknown as StoredRow));
      const update = database.prepare("UPDATE history SET time = ?, meta = ?, content = ? WHERE id = ?");
      update.run(checkTime("time", time), JSON.stringify(meta), content, id);
      return { id, time, meta, content };
    } finally {
      database.exec("COMMIT");
    }
  }

  async remove(id: number): Promise<void> {
    (await this.#open()).prepare("DELETE FROM history WHERE id = ?").run(id);
  }

  async list({ since, until, limit }: { since?: string; until?: string; limit?: number }): Promise<HistoryRow[]> {
    const from = since === undefined ? Number.NEGATIVE_INFINITY : instantOf(checkTime("since", since));
    const to = until === undefined ? Number.POSITIVE_INFINITY : instantOf(checkTime("until", until), "23:59:59.999");
    if (!existsSync(this.#file)) return [];
    // Times are stored as the skill wrote them, in any zone, so their text does not give their order.
    const ids = (await this.#open())
      .prepare("SELECT id, time FROM history")
      .all()
      .map(({ id, time }) => ({ id: Number(id), at: instantOf(String(time)) || 0 }))
      .filter(({ at }) => at >= from && at <= to)
      .sort((a, b) => b.at - a.at || b.id - a.id)
      .slice(0, limit);
    return this.#rows(ids.map(({ id }) => id));
  }

  async search(query: string, limit: number): Promise<HistoryRow[]> {
    const match = matchQuery(query);
    if (!match || !existsSync(this.#file)) return [];
    const added = (await this.#open()).prepare("SELECT * FROM history WHERE id > ? ORDER BY id").all(this.#indexedTo);
    this.#index ??= new DatabaseSync(":memory:");
    this.#index.exec("CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(text, tokenize='porter unicode61'); BEGIN");
    const insert = this.#index.prepare("INSERT INTO terms (rowid, text) VALUES (?, ?)");
    for (const { id, meta, content } of (added as unknown as StoredRow[]).map(rowOf)) {
      insert.run(id, searchTerms([content, ...textsIn(meta)].join("\n")));
      this.#indexedTo = id;
    }
    this.#index.exec("COMMIT");
    const select = this.#index.prepare("SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rank, rowid DESC LIMIT ?");
    return this.#rows(select.all(match, limit).map(({ rowid }) => Number(rowid)));
  }

  async close(): Promise<void> {
    (await this.#opened?.catch(() => undefined))?.close();
    this.#index?.close();
  }

  async #rows(ids: number[]): Promise<HistoryRow[]> {
    const select = (await this.#open()).prepare("SELECT * FROM history WHERE id = ?");
    return ids.flatMap((id) => (select.get(id) as unknown as StoredRow | undefined) ?? []).map(rowOf);
  }

  #open(): Promise<DatabaseSync> {
    this.#opened ??= openDatabase(this.#folder, this.#file);
    return this.#opened;
  }
}

async function openDatabase(folder: string, file: string): Promise<DatabaseSync> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // SQLite gives its side files this one's mode. Closing a file that is in use would drop this process's locks on it.
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  for (const deadline = performance.now() + BUSY_MS; ; await sleep(20)) {
    const database = new DatabaseSync(file, { timeout: BUSY_MS });
    try {
      const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
      if (version > VERSION) throw new Error("a later haru wrote it");
      if (version < VERSION) {
        database.exec(`PRAGMA journal_mode = WAL;
          CREATE TABLE IF NOT EXISTS history (id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL,
            meta TEXT NOT NULL DEFAULT '{}', content TEXT NOT NULL DEFAULT '');
          PRAGMA user_version = ${VERSION}`);
      }
      return database;
    } catch (error) {
      database.close();
      // The change to WAL does not wait for others by itself.
      const isBusy = (error as { errcode?: number }).errcode === SQLITE_BUSY;
      if (!isBusy || performance.now() > deadline) throw new Error(`Cannot open ${file}: ${messageOf(error)}`);
    }
  }
}

function checkTime(name: string, time: string): string {
  const day = time.slice(0, 10);
  const isReal = ISO_TIME.test(time) && !Number.isNaN(instantOf(time)) && new Date(day).toJSON()?.startsWith(day);
  if (isReal) return time;
  throw new Error(
    `${name} must be an ISO time such as 2027-03-14 or 2027-03-14T09:30:00Z, not ${JSON.stringify(time)}.`,
  );
}

/** A time with no zone, or a bare day, is local. */
function instantOf(time: string, timeOfDay = "00:00"): number {
  return Date.parse(time.length === 10 ? `${time}T${timeOfDay}` : time.replace(" ", "T"));
}

function rowOf({ id, time, meta, content }: StoredRow): HistoryRow {
  let value: Json = meta;
  try {
    value = JSON.parse(meta || "{}");
  } catch {
    // A row that was written by hand keeps its text.
  }
  return { id, time, meta: isJsonObject(value) ? value : { value }, content: String(content ?? "") };
}

function textsIn(value: Json): string[] {
  if (value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(textsIn) : [String(value)];
}
