import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join, relative, resolve } from "node:path";
import { ConfigError, messageOf } from "@haru/agent-core";
import { deleteCheckpoints } from "../checkpoints/location.ts";
import {
  lockPathOf,
  namePathOf,
  outputDirOf,
  SESSION_ID,
  sessionIdOf,
  sessionPath,
  sessionsFolder,
} from "./locations.ts";
import { readHead, type SessionHead } from "./session-head.ts";
import { SessionLock } from "./session-lock.ts";

export interface SessionListing {
  id: string;
  name?: string;
  /** The folder that it began in. Empty if its header is damaged. */
  cwd: string;
  path: string;
  /** Up to 200 characters. */
  firstPrompt: string;
  /** Where its first prompt was given. */
  channel?: string;
  modified: Date;
}

/** Without `cwd`, every project. */
interface Scope {
  haruHome: string;
  cwd?: string;
}

type SessionFile = Pick<SessionListing, "id" | "path" | "modified">;

const SHORT_ID = /^[\da-f]{8}$/;
const MAX_IDS_NAMED = 5;
const MAX_FROM_ELSEWHERE = 10;

/** Newest first. */
export async function listSessions(scope: Scope, most?: number): Promise<SessionListing[]> {
  return filesIn(scope).slice(0, most).map(listingOf);
}

/** What a picker offers, newest first: the folder's sessions, and the latest few of each of `others`. */
export async function offeredSessions(scope: Required<Scope>, others: string[] = []): Promise<SessionListing[]> {
  const elsewhere = others.flatMap((cwd) => filesIn({ ...scope, cwd }).slice(0, MAX_FROM_ELSEWHERE));
  return newestFirst([...filesIn(scope), ...elsewhere]).map(listingOf);
}

/** The project's newest session that anybody spoke in. */
export function latestSession(scope: Required<Scope>): SessionListing {
  const file = filesIn(scope).find(({ path }) => headIfReadable(path).firstPrompt !== undefined);
  if (file) return listingOf(file);
  throw new ConfigError(`There is no session to continue in ${scope.cwd}. See \`haru sessions list --all\`.`);
}

/** An id, or the eight characters that a picker shows, is found in any project. So is a name, unless this project has it. */
export function findSession(idOrName: string, { haruHome, cwd }: Required<Scope>): SessionListing {
  const wanted = idOrName.trim().normalize();
  const byId = SESSION_ID.test(wanted.toLowerCase()) ? fileWithId(haruHome, wanted.toLowerCase()) : undefined;
  if (byId) return listingOf(byId);
  for (const scope of [{ haruHome, cwd }, { haruHome }]) {
    const named = filesIn(scope).filter(({ path }) => nameOf(path)?.toLowerCase() === wanted.toLowerCase());
    if (named.length > 1) {
      const ids = named.slice(0, MAX_IDS_NAMED).map(({ id }) => id);
      throw new ConfigError(
        `${named.length} sessions are named "${wanted}". Give an id; newest first: ${ids.join(", ")}`,
      );
    }
    if (named[0]) return listingOf(named[0]);
  }
  const [only, second] = SHORT_ID.test(wanted) ? filesIn({ haruHome }).filter(({ id }) => id.startsWith(wanted)) : [];
  if (only && !second) return listingOf(only);
  throw new ConfigError(`No session has the id or name "${wanted}". See \`haru sessions list --all\`.`);
}

export function fileWithId(haruHome: string, id: string): SessionFile | undefined {
  return foldersIn({ haruHome }).flatMap((folder) => fileAt(folder, id))[0];
}

/** Lists a session under a folder that it did not begin in, by a link: its saved output must keep its path. */
export function listHere({ id, path }: SessionFile, scope: Required<Scope>, warn: (text: string) => void): void {
  const folder = sessionsFolder(scope.haruHome, scope.cwd);
  const link = sessionPath(folder, id);
  if (existsSync(link)) return;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    symlinkSync(relative(folder, path), link);
  } catch (error) {
    warn(`--continue will not find this session here: ${messageOf(error)}`);
  }
}

/** Removes a session with its saved output. Checkpoints are shared, so they go with the project's last session. */
export async function deleteSession({ id, path, cwd }: SessionListing, haruHome: string): Promise<void> {
  const lock = new SessionLock(lockPathOf(haruHome, id));
  if (!lock.take()) throw new ConfigError(`Session ${id} is open in another haru. Close it there first.`);
  try {
    if (cwd && filesIn({ haruHome, cwd }).every((file) => file.id === id)) await deleteCheckpoints({ haruHome, cwd });
    const listed = foldersIn({ haruHome }).flatMap((folder) => fileAt(folder, id).map(() => sessionPath(folder, id)));
    for (const part of [outputDirOf(path), namePathOf(path), ...listed, path, lock.path]) {
      rmSync(part, { recursive: true, force: true });
    }
  } finally {
    lock.release();
  }
}

function foldersIn({ haruHome, cwd }: Scope): string[] {
  if (cwd !== undefined) return [sessionsFolder(haruHome, cwd)];
  const root = join(haruHome, "sessions");
  return namesIn(root).map((name) => join(root, name));
}

export function filesIn(scope: Scope): SessionFile[] {
  const files = foldersIn(scope).flatMap((folder) =>
    namesIn(folder)
      .flatMap((name) => sessionIdOf(name) ?? [])
      .flatMap((id) => fileAt(folder, id)),
  );
  return newestFirst(files);
}

function newestFirst(files: SessionFile[]): SessionFile[] {
  const distinct = new Map(files.map((file) => [file.path, file]));
  return [...distinct.values()].sort((a, b) => b.modified.getTime() - a.modified.getTime());
}

function fileAt(folder: string, id: string): SessionFile[] {
  const listed = sessionPath(folder, id);
  const isLink = unlessAbsent(() => lstatSync(listed))?.isSymbolicLink();
  const path = isLink ? resolve(folder, readlinkSync(listed)) : listed;
  const stats = unlessAbsent(() => statSync(path));
  return stats?.isFile() ? [{ id, path, modified: stats.mtime }] : [];
}

function namesIn(folder: string): string[] {
  return unlessAbsent(() => readdirSync(folder)) ?? [];
}

function listingOf(file: SessionFile): SessionListing {
  const { cwd = "", firstPrompt = "", channel } = headIfReadable(file.path);
  return { ...file, name: nameOf(file.path), cwd, firstPrompt, channel };
}

/** A file that cannot be read is still listed. Opening it says why. */
function headIfReadable(path: string): SessionHead {
  try {
    return readHead(path);
  } catch {
    return { firstPrompt: "" };
  }
}

function nameOf(path: string): string | undefined {
  const namePath = namePathOf(path);
  return existsSync(namePath) ? unlessAbsent(() => readFileSync(namePath, "utf8").trim() || undefined) : undefined;
}

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}
