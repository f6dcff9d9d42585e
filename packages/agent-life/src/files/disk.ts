import { accessSync, constants, existsSync, readdirSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { kindAt, messageOf, realTarget } from "@haru/agent-sdk";

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
}

export function namesIn(folder: string): string[] {
  return kindAt(folder) === "folder" ? readdirSync(folder).sort() : [];
}

export async function writePrivate(path: string, content: Uint8Array | string, isNew = true): Promise<void> {
  try {
    const [{ writeFile }, target] = await Promise.all([import("atomically"), realTarget(path)]);
    await makeFolder(dirname(target));
    await writeFile(target, content, isNew ? { mode: 0o600 } : {});
  } catch (error) {
    throw new Error(`Cannot save ${path}: ${messageOf(error)}`);
  }
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return kindAt(path) === "file";
  } catch {
    return false;
  }
}

/** Changes whenever the file does. Empty if it cannot be seen. */
export function changeMarkOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "";
  }
}

/** `Profile.md` is `profile.md` on a Mac, and so it is everywhere. The file need not exist. */
export function fileIn(folder: string, name: string): string {
  const path = join(folder, name);
  if (existsSync(path)) return path;
  return join(folder, namesIn(folder).find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
}
