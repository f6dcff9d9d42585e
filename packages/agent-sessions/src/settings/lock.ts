import { setTimeout as sleep } from "node:timers/promises";

const RETRY_MS = 20;
const MAX_TRIES = 500;
const SQLITE_BUSY = 5;

/**
 * Runs `work` while no other holder of `path` does, in any process. It waits for ten seconds, or with a `signal`,
 * until that aborts.
 * SQLite is the only way to a file lock of the operating system, which a killed process cannot leave behind.
 */
export async function withLock<T>(path: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const { DatabaseSync } = await import("node:sqlite");
  const database = new DatabaseSync(path);
  try {
    for (let tries = 1; ; tries++) {
      try {
        database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
        break;
      } catch (error) {
        if ((error as { errcode?: number }).errcode !== SQLITE_BUSY || (!signal && tries === MAX_TRIES)) throw error;
        signal?.throwIfAborted();
        await sleep(RETRY_MS);
      }
    }
    return await work();
  } finally {
    database.close();
  }
}
