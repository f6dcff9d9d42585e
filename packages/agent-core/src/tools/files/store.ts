import {
  closeSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "../../model/text.ts";
import { staleError } from "./read-ledger.ts";

// These are synchronous, so that no other agent's write and no signal handler runs between the check and the write.

export function createFile(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const fd = openSync(path, "wx");
  try {
    writeFileSync(fd, bytes);
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(fd);
  }
}

/**
 * Writes in place, which keeps links, mode, owner and extended attributes where a rename would not.
 * A copy of `before` stays in `backupDir` unless the file is known to be whole.
 */
export function overwriteFile(path: string, before: Uint8Array, after: Uint8Array, backupDir: string): void {
  const fd = openSync(path, "r+");
  try {
    if (!readFileSync(fd).equals(before)) throw staleError(path);
    const backup = saveBackup(backupDir, basename(path), before);
    const failure = attempt(() => replaceContent(fd, before.length, after));
    if (failure && attempt(() => restore(fd, path, before))) {
      throw new Error(`Writing ${path} failed midway (${failure}). Its earlier content is in ${backup}.`);
    }
    rmSync(dirname(backup), { recursive: true });
    if (failure) throw new Error(`Could not write ${path} (${failure}). It is unchanged.`);
  } finally {
    closeSync(fd);
  }
}

function saveBackup(backupDir: string, name: string, bytes: Uint8Array): string {
  mkdirSync(backupDir, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(backupDir, "backup-"));
  const failure = attempt(() => writeFileSync(join(folder, name), bytes, { mode: 0o600 }));
  if (!failure) return join(folder, name);
  rmSync(folder, { recursive: true });
  throw new Error(`Could not back up ${name} in ${backupDir} (${failure}). It is unchanged.`);
}

/** Grows the file first, so that a full disk fails before any old byte is touched. */
function replaceContent(fd: number, oldLength: number, bytes: Uint8Array): void {
  writeRange(fd, bytes, oldLength, bytes.length);
  writeRange(fd, bytes, 0, Math.min(oldLength, bytes.length));
  ftruncateSync(fd, bytes.length);
  fsyncSync(fd);
}

function restore(fd: number, path: string, bytes: Uint8Array): void {
  ftruncateSync(fd, bytes.length);
  if (!readFileSync(path).equals(bytes)) replaceContent(fd, bytes.length, bytes);
}

function writeRange(fd: number, bytes: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; ) at += writeSync(fd, bytes, at, end - at, at);
}

/** Why `action` failed, if it did. */
function attempt(action: () => void): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
