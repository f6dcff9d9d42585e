import { createHash } from "node:crypto";
import { basename, join } from "node:path";

export const SESSION_ID: RegExp = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const SUFFIX = ".jsonl";

/** The folder of a project's sessions. The name is for people; the hash keeps look-alike projects apart. */
export function sessionsFolder(haruHome: string, cwd: string): string {
  const name = [...basename(cwd).replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")].slice(0, 40).join("");
  return join(haruHome, "sessions", `${name}-${createHash("sha256").update(cwd).digest("hex").slice(0, 12)}`);
}

export function sessionPath(folder: string, id: string): string {
  return join(folder, id + SUFFIX);
}

/** Undefined for a file that is not a session's. */
export function sessionIdOf(fileName: string): string | undefined {
  const id = fileName.slice(0, -SUFFIX.length);
  return fileName.endsWith(SUFFIX) && SESSION_ID.test(id) ? id : undefined;
}

export function outputDirOf(path: string): string {
  return path.slice(0, -SUFFIX.length);
}

/** Holds a copy of the latest name, which could be anywhere in a large session. */
export function namePathOf(path: string): string {
  return `${outputDirOf(path)}.name`;
}

export function lockPathOf(haruHome: string, id: string): string {
  return join(haruHome, "locks", id);
}
