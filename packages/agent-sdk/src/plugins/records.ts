import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { isInside, messageOf } from "@haru/agent-core";
import { type JsonFile, readJsonFile, updateJsonFile } from "@haru/agent-sessions";
import { installedPath, type PluginPlace, pluginsPath } from "./layout.ts";
import { type Installation, type Installed, installedSchema, type Known, knownSchema } from "./schemas.ts";

export type Owner = "haru" | "claude";
export type Scope = "user" | "project" | "local";
export type Installations = Map<string, Installation[]>;

/** The copy of a plugin that counts in a project. */
export interface Copy {
  id: string;
  owner: Owner;
  record: Installation;
}

export function knownFile(home: string): JsonFile<Known> {
  // A source may hold credentials.
  return {
    path: pluginsPath(home, "known_marketplaces.json"),
    empty: {},
    schema: async () => knownSchema,
    mode: 0o600,
  };
}

function installedFile(home: string): JsonFile<Installed> {
  const empty: Installed = { version: 2, plugins: {} };
  return { path: installedPath(home), empty, schema: async () => installedSchema, mode: 0o600 };
}

export async function readInstallations(home: string): Promise<Installations> {
  return installationsOf(await readJsonFile(installedFile(home)));
}

export function updateInstallations(
  haruHome: string,
  id: string,
  change: (records: Installation[]) => Installation[],
): Promise<void> {
  return updateJsonFile(installedFile(haruHome), (stored) => {
    const all = installationsOf(stored);
    all.set(id, change(all.get(id) ?? []));
    const plugins = Object.fromEntries([...all].filter(([, records]) => records.length > 0));
    return { ...stored, version: 2 as const, plugins };
  });
}

/** One copy for each id: haru's before Claude Code's, and a project's before the user's. */
export async function findCopies({ cwd, homes }: PluginPlace, warn: (text: string) => void): Promise<Copy[]> {
  const copies = new Map<string, Copy>();
  for (const owner of ["haru", "claude"] as const) {
    const home = homes[`${owner}Home`];
    const installations = await readInstallations(home).catch((error: unknown) => warn(messageOf(error)));
    for (const [id, records] of installations ?? []) {
      const record = records.find((each) => isForProject(each, cwd)) ?? records.find(isForUser);
      if (!record || copies.has(id)) continue;
      const installPath = resolve(pluginsPath(home), record.installPath);
      copies.set(id, { id, owner, record: { ...record, installPath } });
    }
  }
  return [...copies.values()];
}

export function isForUser({ scope }: Installation): boolean {
  return scope !== "project" && scope !== "local";
}

function isForProject(record: Installation, cwd: string): boolean {
  if (isForUser(record)) return false;
  const { projectPath } = record;
  return (
    projectPath === undefined || (existsSync(projectPath) && isInside(realpathSync(projectPath), realpathSync(cwd)))
  );
}

function installationsOf({ plugins }: Installed): Installations {
  return new Map(Object.entries(plugins).map(([id, records]) => [id, Array.isArray(records) ? records : [records]]));
}
