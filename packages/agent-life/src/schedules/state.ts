import { join } from "node:path";
import { DAY_MS } from "../dates/calendar.ts";
import { PrivateDatabase } from "../files/private-database.ts";

const VERSION = 1;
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
  CREATE TABLE IF NOT EXISTS complaints (key TEXT PRIMARY KEY);`;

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

export function schedulesFolder(haruHome: string): string {
  return join(haruHome, "schedules");
}

/** Due times, grants, runs and spending. Any process may open it. It holds no result's text. */
export class State extends PrivateDatabase {
  constructor(haruHome: string) {
    super(join(schedulesFolder(haruHome), "state.db"), VERSION, TABLES);
  }

  job(key: string): JobRow | undefined {
    return this.first<JobRow>("SELECT * FROM jobs WHERE key = ?", key);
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
}
