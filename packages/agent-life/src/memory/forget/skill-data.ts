import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { messageOf, withLock } from "@haru/agent-sdk";
import { namesIn, writePrivate } from "../../files/disk.ts";
import { readLines } from "../../files/lines.ts";
import { lockFor } from "../../files/locks.ts";
import { VERSION as HISTORY_VERSION } from "../../programs/history.ts";
import { personalFolder } from "../layout.ts";
import { type Attempt, type Holds, parsedOrSame, type Trace, textsIn } from "./trace.ts";

const BUSY_MS = 5000;

export async function skillMemoryTraces(haruHome: string, holds: Holds): Promise<Trace[]> {
  const folder = join(personalFolder(haruHome), "skill-memory");
  const traces: Trace[] = [];
  for (const name of namesIn(folder).filter((each) => each.endsWith(".json"))) {
    const path = join(folder, name);
    const read = async (): Promise<unknown> => parsedOrSame((await readLines(path)).join("\n"));
    const removed: unknown[] = [];
    without(await read(), holds, removed);
    const erase = async (): Promise<void> =>
      withLock(await lockFor(haruHome, `memory ${basename(name, ".json")}`), async () =>
        writePrivate(path, `${JSON.stringify(without(await read(), holds, []), null, 2)}\n`, false),
      );
    if (removed.length > 0)
      traces.push({ path, parts: removed.map((part) => ({ text: JSON.stringify(part) })), erase });
  }
  return traces;
}

/** Drops a list's element whole, since a skill could not read half of one, and elsewhere the innermost key. */
function without(value: unknown, holds: Holds, removed: unknown[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const matching = value.filter((element) => textsIn(element, true).some(holds));
    removed.push(...matching);
    return value.filter((element) => !matching.includes(element));
  }
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const isHeld = holds(key) || (typeof inner !== "object" && holds(String(inner)));
    if (key === "__version" || !isHeld) return [[key, without(inner, holds, removed)]];
    removed.push({ [key]: inner });
    return [];
  });
  return Object.fromEntries(entries);
}

/** Every history is rebuilt, those of disabled skills too, since rows that were deleted earlier may have held it. */
export async function historyTraces(haruHome: string, holds: Holds, attempt: Attempt): Promise<Trace[]> {
  const skills = join(haruHome, "skills");
  const paths = namesIn(skills).map((id) => join(skills, id, "data", "history.db"));
  const traces: Trace[] = [];
  for (const path of paths.filter((each) => existsSync(each))) {
    const parts = await attempt(() => withDatabase(path, (database) => matchingRows(database, holds)));
    traces.push({ path, parts, erase: async () => withDatabase(path, (database) => deleteRows(database, parts)) });
  }
  return traces;
}

function matchingRows(database: DatabaseSync, holds: Holds): { line: number; text: string }[] {
  if (!database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'history'").get()) return [];
  return database
    .prepare("SELECT id, meta, content FROM history ORDER BY id")
    .all()
    .flatMap((row) => {
      const [content, meta] = [String(row.content ?? ""), String(row.meta ?? "")];
      const holdsIn = (text: string): boolean => textsIn(parsedOrSame(text), true).some(holds);
      if (holds(content) || holdsIn(content)) return { line: Number(row.id), text: content };
      return holdsIn(meta) ? { line: Number(row.id), text: `${content} ${meta}` } : [];
    });
}

/** A deleted row lives on in free pages and in the log, until the file is rebuilt and the log is emptied. */
function deleteRows(database: DatabaseSync, rows: { line: number }[]): void {
  database.exec("PRAGMA secure_delete = ON");
  const ids = JSON.stringify(rows.map(({ line }) => line));
  if (rows.length > 0) database.prepare("DELETE FROM history WHERE id IN (SELECT value FROM json_each(?))").run(ids);
  database.exec("VACUUM");
  if (database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy) {
    throw new Error("another program is reading it. Try again when that has finished");
  }
}

function withDatabase<T>(path: string, work: (database: DatabaseSync) => T): T {
  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(path, { timeout: BUSY_MS });
    const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
    if (version > HISTORY_VERSION) throw new Error("a later haru wrote it");
    return work(database);
  } catch (error) {
    throw new Error(`Cannot clear ${path}: ${messageOf(error)}`);
  } finally {
    database?.close();
  }
}
