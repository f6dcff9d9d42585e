import { realpathSync, statSync } from "node:fs";
import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";

const MAX_LINKS = 40;

/** Where opening `path` would lead, even when it, or the target of a link on the way, does not exist yet. */
export async function realTarget(path: string, linksLeft: number = MAX_LINKS): Promise<string> {
  const existing = await realpath(path).catch(() => undefined);
  if (existing) return existing;
  if (linksLeft === 0) throw new Error(`Too many levels of symbolic links: ${path}`);

  const parent = await realTarget(dirname(path), linksLeft);
  const target = join(parent, basename(path));
  const link = await readlink(target).catch(() => undefined);
  if (link === undefined) return target;
  // Not `resolve`, which would fold `other-link/..` without following the link.
  return realTarget(link.startsWith(sep) ? link : `${parent}${sep}${link}`, linksLeft - 1);
}

/** For what already exists, where waiting is not possible. Anything else is returned as it is. */
export function realOrSame(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function kindAt(path: string): "folder" | "file" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    return undefined;
  }
}
