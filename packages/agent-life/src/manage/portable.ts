import { existsSync } from "node:fs";
import { readFile, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Environment, messageOf } from "@haru/agent-sdk";
import { type Files, isData, type Snapshot, snapshot, usesShared, withTemporaryFolder } from "./files.ts";

const SQLITE = "SQLite format 3\0";
export const JOURNAL = /-(wal|shm|journal)$/;

/** A skill's folder as it can be moved, with the `_shared` beside it if it uses that. */
export async function readPortable(
  folder: string,
  withData: boolean,
  env: Environment,
): Promise<Snapshot & { shared: Files }> {
  const own = await snapshot(folder, {
    skips: (path) =>
      (!withData && isData(path)) || (JOURNAL.test(path) && existsSync(join(folder, path.replace(JOURNAL, "")))),
    read: (file) => readConsistent(file, env),
  });
  const beside = [folder, await realpath(folder)].map((each) => join(dirname(each), "_shared")).find(existsSync);
  const shared = beside && usesShared(own.files) ? await snapshot(beside) : undefined;
  const links = [...own.links, ...(shared?.links ?? []).map((path) => `../_shared/${path}`)];
  return { ...own, links, shared: shared?.files ?? new Map() };
}

async function readConsistent(file: string, env: Environment): Promise<Buffer> {
  const bytes = await readFile(file);
  if (!isDatabase(bytes)) return bytes;
  return withTemporaryFolder(env, (folder) => {
    copyDatabase(file, join(folder, "copy"));
    return readFile(join(folder, "copy"));
  });
}

export function isDatabase(start: Buffer): boolean {
  return start.toString("latin1", 0, SQLITE.length) === SQLITE;
}

/** The file of a database that is in use lacks its latest rows, and may be torn. */
export function copyDatabase(file: string, copy: string): void {
  const database = new DatabaseSync(file, { readOnly: true });
  try {
    database.exec("PRAGMA busy_timeout = 5000");
    database.prepare("VACUUM INTO ?").run(copy);
  } catch (error) {
    throw new Error(`${file} cannot be copied: ${messageOf(error)}`);
  } finally {
    database.close();
  }
}

export function placedIn(folder: string, files: Files): Files {
  return new Map([...files].map(([path, file]) => [join(folder, path), file]));
}

export function takenFrom(folder: string, files: Files): Files {
  const prefix = folder === "." ? "" : `${folder}/`;
  return new Map(
    [...files].flatMap(([path, file]) => (path.startsWith(prefix) ? [[path.slice(prefix.length), file]] : [])),
  );
}
