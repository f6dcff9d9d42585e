import { lstatSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { decodeText } from "@haru/agent-sdk";
import { type Item, itemsOf, piecesOf } from "./items.ts";
import type { Scope } from "./types.ts";

/** A Markdown file or a skill's history, as it is on disk now. */
export interface Source {
  path: string;
  /** Differs after any change. Undefined while a further change could still leave it the same. */
  stamp: string | undefined;
  bytes: number;
}

export type Passage = Omit<Item, "endLine">;

const MAX_FILE_MEGABYTES = 32;
const MARKDOWN = /\.(md|markdown)$/i;
const HISTORY = "history.db";

/** Follows links, and gives a file that can be reached in several ways once. */
export function sourcesIn(scope: Scope, haruHome: string): Source[] {
  const sources: Source[] = [];
  const inodesByDevice = new Map<number, Set<number | string>>();
  const isNew = ({ dev, ino }: Stats, path: string): boolean => {
    const seen = inodesByDevice.get(dev) ?? new Set();
    if (seen.size === 0) inodesByDevice.set(dev, seen);
    return seen.size < seen.add(ino || path).size;
  };
  const pending = scope.folders.map((folder) => resolve(folder));
  const visit = (path: string, stats: Stats | undefined): void => {
    if (!stats) return;
    if (stats.isFile()) {
      if (MARKDOWN.test(path) && isNew(stats, path)) sources.push({ path, stamp: stampOf(stats), bytes: stats.size });
    } else if (stats.isSymbolicLink()) {
      // Links come last, so that a file is known by its own path.
      pending.push(path);
    } else if (stats.isDirectory() && isNew(stats, path)) {
      for (const inner of namesIn(path).map((name) => `${path}/${name}`)) visit(inner, statOf(inner, lstatSync));
    }
  };
  for (const path of pending) visit(path, statOf(path));
  return scope.histories ? [...sources, ...historiesIn(haruHome)] : sources;
}

export function sourceAt(path: string): Source | undefined {
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  const stamp = stampOf(stats);
  const log = isHistory(path) ? statOf(`${path}-wal`) : undefined;
  if (!log?.size) return { path, stamp, bytes: stats.size };
  const logStamp = stampOf(log);
  return { path, stamp: stamp && logStamp && `${stamp} ${logStamp}`, bytes: stats.size + log.size };
}

export function isHistory(path: string): boolean {
  return path.endsWith(`/${HISTORY}`);
}

export async function passagesOf(path: string): Promise<Passage[]> {
  if (isHistory(path)) return rowsOf(path);
  if (statSync(path).size > MAX_FILE_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_FILE_MEGABYTES} MB`);
  const name = basename(path).replace(MARKDOWN, "");
  const items = itemsOf(await decodeText(readFileSync(path)));
  return items.map(({ line, text, context }) => ({ line, text, context: `${name}\n${context}` }));
}

function historiesIn(haruHome: string): Source[] {
  const skills = join(haruHome, "skills");
  return namesIn(skills).flatMap((name) => sourceAt(join(skills, name, "data", HISTORY)) ?? []);
}

function rowsOf(path: string): Passage[] {
  const skill = basename(dirname(dirname(path)));
  const database = new DatabaseSync(path, { readOnly: true });
  try {
    database.exec("PRAGMA busy_timeout = 2000");
    // A skill may have made the file and not yet its table.
    if (!database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'history'").get()) return [];
    const rows = database.prepare(
      `SELECT id, substr(time, 1, 10) AS day, coalesce(nullif(content, ''), nullif(meta, '{}'), '') AS text,
         iif(json_valid(meta), (SELECT substr(group_concat(atom, ' '), 1, 1000) FROM json_tree(meta)), meta) AS labels
       FROM history ORDER BY id`,
    );
    return rows.all().flatMap(({ id, day, text, labels }) => {
      const pieces = piecesOf(String(text)).filter((piece) => piece.trim() !== "");
      return pieces.map((piece) => ({ line: Number(id), text: piece, context: `${skill} ${day}\n${labels ?? ""}` }));
    });
  } finally {
    database.close();
  }
}

/** The change time cannot be set back, as the modification time can. Both move in ticks, of 2 s on some disks. */
function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | undefined {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20;
  return Math.abs(Date.now() - ctimeMs) > tickMs ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : undefined;
}

/** A broken or looping link, or a path that may not be entered, holds nothing to search. */
function statOf(path: string, stat: typeof statSync = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Without hidden ones, such as `.obsidian` and `.trash`. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => name[0] !== "." && name !== "node_modules")
      .sort();
  } catch {
    return [];
  }
}
