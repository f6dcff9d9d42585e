import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { ConfigError } from "@haru/agent-sdk";
import { DAY_MS } from "../dates/calendar.ts";

const VERSION = 1;
const BUSY_MS = 10_000;
const KEPT_RUNS = 100;
const KEPT_DAYS = 90;

const TABLES = `
  CREATE TABLE IF NOT EXISTS jobs (
    key TEXT PRIMARY KEY, timing TEXT NOT NULL DEFAULT '', due INTEGER, since INTEGER NOT NULL, rights TEXT);
  CREATE TABLE IF NOT EXISTS runs (
    key TEXT PRIMARY KEY, job TEXT NOT NULL, due INTEGER, started INTEGER NOT NULL, ended INTEGER,
    status TEXT NOT NULL DEFAULT 'running', cause TEXT, delivery TEXT, usd REAL NOT NULL DEFAULT 0);
  CREATE INDEX IF NOT EXISTS runsByJob ON runs (job);
  CREATE INDEX IF NOT EXISTS runsByStatus ON runs (status);
  CREATE TABLE IF NOT EXISTS spending (day INTEGER PRIMARY KEY, usd REAL NOT NULL);
  CREATE TABLE IF NOT EXISTS rung (key TEXT PRIMARY KEY, time INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS complaints (key TEXT PRIMARY KEY);
  PRAGMA user_version = ${VERSION};`;

export interface JobRow {
  key: string;
  /** What `due` was worked out from. Empty while the schedule is off or gone. */
  timing: string;
  due: number | null;
  /** When `due` was worked out. */
  since: number;
  /** A `Grant`, as JSON. */
  rights: string | null;
}

export interface RunRow {
  key: string;
  job: string;
  /** Null for a run by hand. */
  due: number | null;
  started: number;
  ended: number | null;
  /** `capped`: it needed a model after the day's money was spent. `unknown`: it was cut off, and may have acted. */
  status: "running" | "ok" | "partial" | "skipped" | "capped" | "failed" | "unknown";
  cause: string | null;
  /** The key of what was posted about it. */
  delivery: string | null;
  usd: number;
}

type Value = string | number | null;

export function schedulesFolder(haruHome: string): string {
  return join(haruHome, "schedules");
}

/** Due times, grants, runs and spending. Any process may open it. It holds no result's text. */
export class State implements Disposable {
  readonly #database: DatabaseSync;

  constructor(haruHome: string) {
    const path = join(schedulesFolder(haruHome), "state.db");
    mkdirSync(schedulesFolder(haruHome), { recursive: true, mode: 0o700 });
    try {
      // Never opens a file that exists, since closing it would drop this process's locks on it.
      writeFileSync(path, "", { flag: "wx", mode: 0o600 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    this.#database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(path);
    try {
      this.#database.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
      const version = this.all<{ user_version: number }>("PRAGMA user_version")[0]?.user_version ?? 0;
      if (version > VERSION) throw new ConfigError(`${path} was written by a newer haru.`);
      if (version < VERSION) this.atomically(() => this.#database.exec(TABLES));
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#database.prepare(sql).all(...values) as Row[];
  }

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

  job(key: string): JobRow | undefined {
    return this.all<JobRow>("SELECT * FROM jobs WHERE key = ?", key)[0];
  }

  setDue(key: string, timing: string, due: number | null): void {
    this.run(
      `INSERT INTO jobs (key, timing, due, since) VALUES (?1, ?2, ?3, ?4)
       ON CONFLICT DO UPDATE SET timing = ?2, due = ?3, since = ?4`,
      ...[key, timing, due, Date.now()],
    );
  }

  /** Newest first. */
  runs(job: string | undefined, limit: number): RunRow[] {
    return job === undefined
      ? this.all<RunRow>("SELECT * FROM runs ORDER BY rowid DESC LIMIT ?", limit)
      : this.all<RunRow>("SELECT * FROM runs WHERE job = ? ORDER BY rowid DESC LIMIT ?", job, limit);
  }

  prune(job: string): void {
    const before = Date.now() - KEPT_DAYS * DAY_MS;
    this.atomically(() => {
      this.run(
        `DELETE FROM runs WHERE job = ?1
         AND rowid NOT IN (SELECT rowid FROM runs WHERE job = ?1 ORDER BY rowid DESC LIMIT ?2)`,
        ...[job, KEPT_RUNS],
      );
      this.run("DELETE FROM jobs WHERE timing = '' AND since < ?", before);
      this.run("DELETE FROM runs WHERE started < ? AND job NOT IN (SELECT key FROM jobs)", before);
      this.run("DELETE FROM spending WHERE day < ?", before / DAY_MS);
      this.run("DELETE FROM rung WHERE time < ?", before);
    });
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
