import { existsSync } from "node:fs";
import { lstat, mkdir, readdir, rename, rm, utimes } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import type { Candidate } from "./fetch-plugin.ts";
import { pluginsPath } from "./layout.ts";
import type { Offer } from "./offers.ts";
import { readInstallations, updateInstallations } from "./records.ts";
import type { Installation } from "./schemas.ts";
import { withStore } from "./store-lock.ts";

const DAY_MS = 86_400_000;
/** A session that is still running may use a copy that was replaced or uninstalled. */
const LINGER_MS = 14 * DAY_MS;

export type Placement = Pick<Installation, "scope" | "projectPath">;

/** Moves a candidate into the cache, and then records it. Until that one save, nothing has changed for any reader. */
export function commit(haruHome: string, offer: Offer, candidate: Candidate, placements: Placement[]): Promise<void> {
  return withStore(haruHome, async () => {
    const { version, digest } = candidate;
    const earlier = (await readInstallations(haruHome)).get(offer.id) ?? [];
    const same = earlier.find((record) => record.digest === digest && existsSync(record.installPath));
    const installPath = same?.installPath ?? freePath(haruHome, offer, version);
    if (!same) {
      await mkdir(dirname(installPath), { recursive: true });
      await rename(candidate.contents.root, installPath);
    }
    const now = new Date().toISOString();
    const shared = {
      installPath,
      version,
      lastUpdated: now,
      gitCommitSha: candidate.commit,
      digest,
      entry: offer.entry,
    };
    const added = placements.map(({ scope, projectPath }) => {
      const installedAt = earlier.find((record) => isAt(record, { scope, projectPath }))?.installedAt ?? now;
      return { scope, projectPath, installedAt, ...shared };
    });
    await replace(haruHome, offer.id, placements, added);
  });
}

export function withdraw(haruHome: string, id: string, placements: Placement[]): Promise<void> {
  return withStore(haruHome, () => replace(haruHome, id, placements, []));
}

/** Deletes the copies that have been out of use for long enough, and what a killed haru left. Gives their number. */
export function prune(haruHome: string, lingerMs: number = LINGER_MS): Promise<number> {
  return withStore(haruHome, async () => {
    const cache = pluginsPath(haruHome, "cache");
    const records = [...(await readInstallations(haruHome)).values()].flat();
    // By the path's end, so that a home that was moved or is reached by a link loses nothing.
    const isUsed = (path: string): boolean =>
      records.some(({ installPath }) => installPath.endsWith(`/${relative(cache, path)}`));
    const unused = (await foldersIn(cache, 3)).filter((path) => !isUsed(path));
    await removeOlder(await foldersIn(pluginsPath(haruHome, "staging"), 1), DAY_MS);
    return removeOlder(unused, lingerMs);
  });
}

export function isAt(record: Placement, { scope, projectPath }: Placement): boolean {
  return record.scope === scope && record.projectPath === projectPath;
}

async function replace(haruHome: string, id: string, placements: Placement[], added: Installation[]): Promise<void> {
  const isReplaced = (record: Installation): boolean => placements.some((placement) => isAt(record, placement));
  const now = new Date();
  for (const record of ((await readInstallations(haruHome)).get(id) ?? []).filter(isReplaced)) {
    // Lingering counts from here. A copy that is gone already needs none.
    await utimes(record.installPath, now, now).catch(() => {});
  }
  await updateInstallations(haruHome, id, (records) => [...records.filter((record) => !isReplaced(record)), ...added]);
}

/** A version is a stranger's text, and hooks often leave the folder's path unquoted. */
function freePath(haruHome: string, { marketplace, entry }: Offer, version: string): string {
  const name = version.replace(/[^\w.+-]|^\./g, "-").slice(0, 64);
  const usual = pluginsPath(haruHome, "cache", marketplace.name, entry.name, name);
  let path = usual;
  for (let count = 2; existsSync(path); count++) path = `${usual}-${count}`;
  return path;
}

async function foldersIn(folder: string, depth: number): Promise<string[]> {
  if (depth === 0) return [folder];
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const below = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
  return (await Promise.all(below.map((path) => foldersIn(path, depth - 1)))).flat();
}

async function removeOlder(paths: string[], ageMs: number): Promise<number> {
  let count = 0;
  for (const path of paths) {
    const stats = await lstat(path).catch(() => undefined);
    if (!stats || (ageMs > 0 && Date.now() - stats.mtimeMs < ageMs)) continue;
    await rm(path, { recursive: true, force: true });
    count++;
  }
  return count;
}
