import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;

/** The right to write one session: a file lock of the operating system, which ends with its process. */
export class SessionLock {
  readonly path: string;
  #database: DatabaseSync | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** False if somebody else has it. */
  take(): boolean {
    if (this.#database) return true;
    createPrivately(this.path);
    const database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(this.path);
    try {
      database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    } catch (error) {
      database.close();
      if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return false;
      throw error;
    }
    this.#database = database;
    return true;
  }

  /** The empty file stays: were it removed, two openers could each lock a file of that name. */
  release(): void {
    this.#database?.close();
    this.#database = undefined;
  }
}

/** Never opens a file that exists, since closing it would drop any lock that this process has on it. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}
