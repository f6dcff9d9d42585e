import { join, resolve } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { setImmediate as breathe } from "node:timers/promises";
import { messageOf } from "@haru/agent-sdk";
import { searchTerms } from "../../text/terms.ts";
import { type CacheFile, inTransaction } from "./cache-file.ts";
import { isHistory, type Passage, passagesOf, type Source, sourceAt } from "./sources.ts";
import type { Scope, Warn } from "./types.ts";

/** An item's id is its source's id times this, plus its place there. So an id alone tells the file and the neighbours. */
export const ITEMS_PER_SOURCE = 2 ** 24;
/** How many items are written at a time, before other processes and the interface get their turn. */
const BATCH_ITEMS = 2000;
const LARGE_BYTES = 2 ** 19;

export interface StoredSource {
  id: number;
  path: string;
  stamp: string | null;
  /** How many items it has. */
  size: number;
}

export interface Refresh {
  scope: Scope;
  present: Source[];
  warn: Warn;
  signal: AbortSignal;
  /** Takes over the large sources that have changed. Those that it leaves unfinished are left out. */
  handOver?: (large: Source[]) => Promise<void>;
}

/** The items of a source from the place `start` on. A long source is written in several parts. */
interface Part extends Omit<Source, "bytes"> {
  start: number;
  passages: Passage[];
  isLast: boolean;
}

export function indexFile(haruHome: string): CacheFile {
  return {
    path: join(haruHome, "index", "memory.db"),
    // Also to be raised when the same file would give other items or terms.
    version: 3,
    schema: `
      CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, stamp TEXT, size INTEGER NOT NULL);
      CREATE TABLE items (id INTEGER PRIMARY KEY, line INTEGER NOT NULL, text TEXT NOT NULL, context TEXT NOT NULL);
      -- An item's text is row 2 * id, and its context the next, so that one query finds both and tells them apart.
      CREATE VIRTUAL TABLE terms USING fts5(
        text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
      )`,
  };
}

/** Brings the index up to date with what is present in the scope, and gives those sources. */
export async function refresh(database: DatabaseSync, job: Refresh): Promise<StoredSource[]> {
  const { scope, present, warn, signal, handOver } = job;
  const unmatched = storedSources(database);
  const changed: Source[] = [];
  const current = present.map((source) => {
    const stored = unmatched.get(source.path);
    unmatched.delete(source.path);
    if (source.stamp && stored?.stamp === source.stamp) return stored;
    changed.push(source);
    return undefined;
  });

  const folders = scope.folders.map((folder) => `${resolve(folder)}/`);
  const isInScope = ({ path }: StoredSource): boolean =>
    isHistory(path) ? scope.histories : folders.some((folder) => `${path}/`.startsWith(folder));
  remove(database, [...unmatched.values()].filter(isInScope));

  const large = handOver ? changed.filter(({ bytes }) => bytes > LARGE_BYTES) : [];
  const small = changed.filter((source) => !large.includes(source));
  await update(database, small, warn, signal);
  if (large.length > 0) await handOver?.(large);
  const updated = storedSources(database, changed);
  for (const { path, stamp = null } of large) if (updated.get(path)?.stamp !== stamp) updated.delete(path);
  return present.map(({ path }, index) => current[index] ?? updated.get(path)).filter((source) => source !== undefined);
}

/** Brings all that was ever indexed up to date, and drops the terms of what has gone. Gives the texts that remain. */
export async function refreshAll(database: DatabaseSync, warn: Warn): Promise<string[]> {
  const all = [...storedSources(database).values()].map((stored) => ({ stored, now: sourceAt(stored.path) }));
  const gone = all.flatMap(({ stored, now }) => (now ? [] : stored));
  const changed = all.flatMap(({ stored, now }) => (now && now.stamp !== stored.stamp ? now : []));
  remove(database, gone);
  await update(database, changed, warn);
  database.exec("INSERT INTO terms (terms) VALUES ('optimize')");
  return database
    .prepare("SELECT text FROM items")
    .all()
    .map(({ text }) => String(text));
}

/** All of them, unless `only` names some. */
function storedSources(database: DatabaseSync, only?: Source[]): Map<string, StoredSource> {
  const query = "SELECT json_group_array(json_array(id, path, stamp, size)) AS rows FROM sources";
  const all = only
    ? database.prepare(`${query} WHERE path IN (SELECT value ->> 'path' FROM json_each(?))`).get(JSON.stringify(only))
    : database.prepare(query).get();
  const rows: [number, string, string | null, number][] = JSON.parse(String(all?.rows));
  const sources = new Map<string, StoredSource>();
  for (const row of rows) sources.set(row[1], { id: row[0], path: row[1], stamp: row[2], size: row[3] });
  return sources;
}

function remove(database: DatabaseSync, sources: StoredSource[]): void {
  if (sources.length === 0) return;
  const removeSource = database.prepare("DELETE FROM sources WHERE id = ?");
  const removeItems = database.prepare("DELETE FROM items WHERE id >= ? AND id < ?");
  const removeTerms = database.prepare(
    "DELETE FROM terms WHERE rowid IN (SELECT 2 * items.id + value FROM items, json_each('[0, 1]') WHERE items.id >= ? AND items.id < ?)",
  );
  inTransaction(database, "IMMEDIATE", () => {
    for (const { id } of sources) {
      removeTerms.run(id * ITEMS_PER_SOURCE, (id + 1) * ITEMS_PER_SOURCE);
      removeItems.run(id * ITEMS_PER_SOURCE, (id + 1) * ITEMS_PER_SOURCE);
      removeSource.run(id);
    }
  });
}

export async function update(
  database: DatabaseSync,
  sources: Source[],
  warn: Warn,
  signal?: AbortSignal,
): Promise<void> {
  let batch: Part[] = [];
  let items = 0;
  for (const source of sources) {
    for (const part of await partsOf(source, warn)) {
      signal?.throwIfAborted();
      batch.push(part);
      items += part.passages.length;
      if (items < BATCH_ITEMS) continue;
      write(database, batch);
      [batch, items] = [[], 0];
      await breathe();
    }
  }
  if (batch.length > 0) write(database, batch);
}

async function partsOf({ path, stamp }: Source, warn: Warn): Promise<Part[]> {
  try {
    const all = await passagesOf(path);
    const count = Math.ceil(all.length / BATCH_ITEMS) || 1;
    return Array.from({ length: count }, (_, index) => {
      const start = index * BATCH_ITEMS;
      return { path, stamp, start, passages: all.slice(start, start + BATCH_ITEMS), isLast: index === count - 1 };
    });
  } catch (error) {
    if (sourceAt(path)) warn(`Memory search leaves out ${path}: ${messageOf(error)}`);
    return [{ path, stamp: undefined, start: 0, passages: [], isLast: true }];
  }
}

/** Only items that differ are written, so a line added to a long file costs little. */
function write(database: DatabaseSync, parts: Part[]): void {
  const storedStamp = database.prepare("SELECT stamp FROM sources WHERE path = ?");
  const putSource = database.prepare(
    `INSERT INTO sources (path, stamp, size) VALUES (?, ?, ?)
     ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp, size = excluded.size RETURNING id`,
  );
  const oldItems = database.prepare("SELECT line, text, context FROM items WHERE id >= ? AND id < ? ORDER BY id");
  const putItem = database.prepare("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)");
  const addTerms = database.prepare("INSERT INTO terms (rowid, text) VALUES (?, ?)");
  const removeItem = database.prepare("DELETE FROM items WHERE id = ?");
  const removeTerms = database.prepare("DELETE FROM terms WHERE rowid = ?");

  inTransaction(database, "IMMEDIATE", () => {
    // Another writer may have finished this version of the file, or begun on a different one.
    const own = parts.filter(({ path, stamp, start }) => {
      const stored = storedStamp.get(path)?.stamp;
      return start === 0 ? !stamp || stored !== stamp : stored === `part of ${stamp}`;
    });
    // Sources first: FTS5 writes out what it has gathered whenever a statement such as this one runs.
    const ids = own.map(
      ({ path, stamp, start, passages, isLast }) =>
        putSource.get(path, isLast ? (stamp ?? null) : `part of ${stamp}`, start + passages.length)?.id,
    );
    for (const [index, { start, passages, isLast }] of own.entries()) {
      const base = Number(ids[index]) * ITEMS_PER_SOURCE;
      const first = base + start;
      const old = oldItems.all(first, isLast ? base + ITEMS_PER_SOURCE : first + passages.length);
      for (let place = 0; place < Math.max(old.length, passages.length); place++) {
        const [before, now, id] = [old[place], passages[place], BigInt(first + place)];
        for (const [row, part] of [
          [2n * id, "text"],
          [2n * id + 1n, "context"],
        ] as const) {
          if (before?.[part] === now?.[part]) continue;
          if (before) removeTerms.run(row);
          if (now) addTerms.run(row, searchTerms(now[part]));
        }
        if (!now) removeItem.run(id);
        else if (before?.line !== now.line || before.text !== now.text || before.context !== now.context)
          putItem.run(id, now.line, now.text, now.context);
      }
    }
  });
}
