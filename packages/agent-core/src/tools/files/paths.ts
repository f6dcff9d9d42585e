import type { Stats } from "node:fs";
import { lstat, readdir, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isInside } from "../inside.ts";
import type { Workspace } from "../tool.ts";

/** Puts the home folder in for a leading `~`. Any other path stays as it is. */
export function expandHome(path: string, userHome: string): string {
  return /^~(\/|$)/.test(path) ? join(userHome, path.slice(1)) : path;
}

export function absolutePath(workspace: Workspace, name: string): string {
  return resolve(workspace.root, expandHome(name, workspace.userHome));
}

/** Relative to the root when inside it, and always a name that leads back to the same file. */
export function displayPath(workspace: Workspace, name: string): string {
  const path = absolutePath(workspace, name);
  if (!isInside(workspace.root, path)) return path;
  const inner = relative(workspace.root, path) || ".";
  return inner.split(sep)[0] === "~" ? `./${inner}` : inner;
}

/** The absolute path that `name` means: each part as typed if that exists, or else its one look-alike. */
export function resolvePath(workspace: Workspace, name: string): Promise<string> {
  return withLookAlikes(absolutePath(workspace, name));
}

export async function withLookAlikes(path: string): Promise<string> {
  if (await exists(path)) return path;
  const folder = await withLookAlikes(dirname(path));
  const name = basename(path);
  const siblings = await readdir(folder).catch((): string[] => []);
  if (siblings.includes(name)) return join(folder, name);
  const alike = siblings.filter((sibling) => appearanceOf(sibling) === appearanceOf(name));
  if (alike.length > 1) {
    const names = alike.map(spelledOut).join(" and ");
    throw new Error(`${name} could mean ${names} in ${folder}. Give the exact name.`);
  }
  return join(folder, alike[0] ?? name);
}

/** The same for names that only look the same. */
export function appearanceOf(name: string): string {
  return name.normalize("NFC").replace(/[\u00a0\u202f]/g, " ");
}

function spelledOut(name: string): string {
  return `"${name.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`;
}

export function exists(path: string): Promise<boolean> {
  return lstat(path).then(
    () => true,
    () => false,
  );
}

/** Follows links. Undefined when nothing is there. */
export async function statIfPresent(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Checked before opening, since opening a FIFO or a device can block for ever. */
export function requireRegularFile(stats: Stats, shownPath: string): void {
  if (stats.isDirectory()) throw new Error(`${shownPath} is a directory. List it with Glob.`);
  if (!stats.isFile()) throw new Error(`${shownPath} is a pipe, socket or device, not a regular file.`);
}
