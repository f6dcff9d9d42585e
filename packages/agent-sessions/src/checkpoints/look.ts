import { closeSync, constants, lstatSync, openSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { dirname, sep } from "node:path";
import type { PathState } from "./entries.ts";
import type { Store } from "./store.ts";

/** Enough of a file's status to tell, without reading it, that it has not changed. */
export type Stamp = Pick<Stats, "ino" | "size" | "mtimeMs" | "ctimeMs" | "birthtimeMs" | "nlink">;

export interface Item {
  state: NonNullable<PathState>;
  stamp?: Stamp;
  /** It was written so shortly before it was read that another write could leave the same stamp. */
  isRacy?: boolean;
  /** A folder that was not entered. */
  isClosed?: boolean;
}

export const GIT_DATA = "git's own data";
export const TOO_LARGE = "too large";
export const STORE_FULL = "the checkpoint store is full";
export const NOT_UTF8 = "a name that is not UTF-8";

/** File times come from a clock that ticks coarsely, on some file systems every two seconds. */
export function tickOf(timeMs: number): number {
  return timeMs % 1000 === 0 ? 2100 : 25;
}

export function unsaved(why: string, stats?: Stats): Item {
  return { state: { kind: "unsaved", why }, stamp: stats && stampOf(stats), isClosed: stats?.isDirectory() };
}

export function unreadable(error: unknown, stats?: Stats): Item {
  return unsaved(`could not be copied (${(error as NodeJS.ErrnoException).code})`, stats);
}

/** A command that is still running removed it after it was listed. */
export function hasVanished({ state }: Item): boolean {
  return state.kind === "unsaved" && state.why.endsWith("(ENOENT)");
}

export function isSameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a?.ctimeMs === b?.ctimeMs && a?.mtimeMs === b?.mtimeMs && a?.size === b?.size && a?.ino === b?.ino;
}

/** Describes what `stats` found at `path`, and copies it if it is a file. */
export function capture(path: string, stats: Stats, store: Store, maxBytes: number): Item {
  const mode = stats.mode & 0o7777;
  if (stats.isDirectory()) return { state: { kind: "folder", mode } };
  try {
    if (stats.isSymbolicLink()) {
      const target = readlinkSync(path);
      if (target.includes("\uFFFD")) return unsaved(NOT_UTF8, stats);
      return { state: { kind: "link", target }, stamp: stampOf(stats) };
    }
    if (!stats.isFile()) return unsaved("not a regular file");
    if (stats.size > maxBytes) return unsaved(TOO_LARGE, stats);
    const isRacy = Date.now() - stats.ctimeMs < tickOf(stats.ctimeMs);
    const copy = store.save(readRegularFile(path));
    if (!copy) return unsaved(STORE_FULL, stats);
    return { state: { kind: "file", mode, copy }, stamp: stampOf(stats), isRacy };
  } catch (error) {
    return unreadable(error, stats);
  }
}

/** What is at exactly this path. Nothing is, if the way there leads through a link. */
export function lookAt(path: string, store: Store, maxBytes: number): Item | undefined {
  try {
    const stats = isRealFolder(dirname(path)) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
    if (!stats) return undefined;
    return path.split(sep).includes(".git") ? unsaved(GIT_DATA, stats) : capture(path, stats, store, maxBytes);
  } catch (error) {
    return unreadable(error);
  }
}

export function isRealFolder(path: string): boolean {
  const parent = dirname(path);
  if (parent === path) return true;
  return isRealFolder(parent) && lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

function stampOf({ ino, size, mtimeMs, ctimeMs, birthtimeMs, nlink }: Stats): Stamp {
  return { ino, size, mtimeMs, ctimeMs, birthtimeMs, nlink };
}

/** A link or a pipe may have taken the file's place since it was listed. */
function readRegularFile(path: string): Buffer {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return readFileSync(fd);
  } finally {
    closeSync(fd);
  }
}
