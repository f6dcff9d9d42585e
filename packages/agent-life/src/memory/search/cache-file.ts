import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { withLock } from "@haru/agent-sdk";

/** A SQLite file that holds nothing that cannot be made again. */
export interface CacheFile {
  path: string;
  version: number;
  schema: string;
}

const BUSY_TIMEOUT_MS = 10_000;
/** SQLite's codes for a missing table or column, a damaged file, and a file that is no database. */
const DAMAGE = [1, 11, 26];

/** Opens the file for this work alone, so that its deletion is noticed. One that proves damaged is begun anew. */
export async function withCache<T>(file: CacheFile, work: (database: DatabaseSync) => T | Promise<T>): Promise<T> {
  const attempt = async (database: DatabaseSync): Promise<T> => {
    try {
      return await work(database);
    } finally {
      database.close();
    }
  };
  try {
    return await attempt(openCurrent(file) ?? (await locked(file, () => openCurrent(file) ?? create(file))));
  } catch (error) {
    if (!isDamage(error)) throw error;
    return attempt(await locked(file, () => create(file)));
  }
}

/** The same tables in memory, for when the file cannot be had. */
export async function withTemporary<T>(file: CacheFile, work: (database: DatabaseSync) => Promise<T>): Promise<T> {
  const database = new DatabaseSync(":memory:");
  try {
    database.exec(file.schema);
    return await work(database);
  } finally {
    database.close();
  }
}

/** Whether SQLite or the system refused: the disk is full or read-only, say, or another process never lets go. */
export function isUnusable(error: unknown): boolean {
  return error instanceof Error && ("errcode" in error || "syscall" in error);
}

export function inTransaction<T>(database: DatabaseSync, mode: "DEFERRED" | "IMMEDIATE", work: () => T): T {
  database.exec(`BEGIN ${mode}`);
  // After a throw, closing the database rolls back.
  const result = work();
  database.exec("COMMIT");
  return result;
}

/** Rewrites the file without its free pages, and empties its log. */
export function scrub(database: DatabaseSync): void {
  database.exec("VACUUM");
  if (database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy) {
    throw new Error("Another haru is using the memory index, so removed text may remain in it. Try again.");
  }
}

function removeCache({ path }: CacheFile): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}

function sqliteCodeOf(error: unknown): number | undefined {
  const code = (error as { errcode?: number } | undefined)?.errcode;
  return code === undefined ? undefined : code & 0xff;
}

function isDamage(error: unknown): boolean {
  return DAMAGE.includes(sqliteCodeOf(error) ?? 0);
}

function locked(file: CacheFile, work: () => DatabaseSync): Promise<DatabaseSync> {
  mkdirSync(dirname(file.path), { recursive: true, mode: 0o700 });
  return withLock(`${file.path}.lock`, async () => work());
}

function openCurrent({ path, version }: CacheFile): DatabaseSync | undefined {
  if (!existsSync(path)) return undefined;
  const database = new DatabaseSync(path);
  try {
    configure(database);
    if (database.prepare("PRAGMA user_version").get()?.user_version === version) return database;
  } catch (error) {
    if (!isDamage(error)) {
      database.close();
      throw error;
    }
  }
  database.close();
  return undefined;
}

function create(file: CacheFile): DatabaseSync {
  removeCache(file);
  // SQLite gives its log the mode of the file.
  closeSync(openSync(file.path, "a", 0o600));
  const database = new DatabaseSync(file.path);
  configure(database);
  database.exec(
    `PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; ${file.schema}; PRAGMA user_version = ${file.version}; COMMIT`,
  );
  return database;
}

function configure(database: DatabaseSync): void {
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY`);
}
