import { existsSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isJsonObject, messageOf } from "@haru/agent-core";
import { readJsonFile } from "@haru/agent-sessions";
import { firstOfEach } from "../first-of-each.ts";
import { isFolder, locate, readObject } from "./files.ts";
import type { PluginPlace } from "./layout.ts";
import { knownFile, type Owner } from "./records.ts";
import {
  catalogueSchema,
  checked,
  type Entry,
  entrySchema,
  type MarketplaceSource,
  marketplaceSourceSchema,
  NAME,
} from "./schemas.ts";
import { absolutePath, CATALOGUE } from "./sources.ts";

export interface Marketplace {
  name: string;
  /** Who knows of it. `settings` is an entry of `extraKnownMarketplaces`. */
  owner: Owner | "settings";
  source: MarketplaceSource;
  /** Its folder or its lone file. Absent until it has been fetched. */
  location?: string;
  commit?: string;
  lastUpdated?: string;
}

export interface Catalogue {
  name: string;
  /** What relative sources start from. A lone file has none. */
  root?: string;
  pluginRoot?: string;
  hasOwner: boolean;
  renames: Map<string, string | null>;
  /** As written. */
  plugins: unknown[];
}

/** Of those with one name, the first that `everyMarketplace` gives. */
export async function findMarketplaces(place: PluginPlace, warn: (text: string) => void): Promise<Marketplace[]> {
  return firstOfEach(await everyMarketplace(place, warn), ({ name }) => name);
}

/** haru's own, then Claude Code's, then those in the settings. Contacts nothing. */
export async function everyMarketplace(place: PluginPlace, warn: (text: string) => void): Promise<Marketplace[]> {
  const found: Marketplace[] = [];
  const add = (name: string, written: unknown, rest: Omit<Marketplace, "name" | "source">): void => {
    const source = marketplaceSourceSchema.safeParse(written).data;
    if (!source || !NAME.test(name)) warn(`The marketplace ${name} has a name or a source that haru cannot use.`);
    else if (source.source === "file" || source.source === "directory") {
      const path = absolutePath(source.path, place);
      found.push({ ...rest, name, source: { ...source, path }, location: path });
    } else found.push({ ...rest, name, source });
  };
  for (const owner of ["haru", "claude"] as const) {
    const file = knownFile(place.homes[`${owner}Home`]);
    const known = await readJsonFile(file).catch((error: unknown) => warn(messageOf(error)));
    for (const [name, { source, installLocation, gitCommitSha, lastUpdated }] of Object.entries(known ?? {})) {
      const location = existsSync(installLocation) ? installLocation : undefined;
      add(name, source, { owner, location, commit: gitCommitSha, lastUpdated });
    }
  }
  for (const [name, declared] of Object.entries(place.configuration.settings.extraKnownMarketplaces ?? {})) {
    add(name, isJsonObject(declared) && declared.source, { owner: "settings" });
  }
  return found;
}

/** Undefined if the marketplace has not been fetched. */
export async function readCatalogue({ name, source, location }: Marketplace): Promise<Catalogue | undefined> {
  if (source.source === "settings") return { name, hasOwner: true, renames: new Map(), plugins: source.plugins };
  return location === undefined ? undefined : readCatalogueAt(location, source);
}

export async function readCatalogueAt(location: string, source?: MarketplaceSource): Promise<Catalogue> {
  if (!existsSync(location)) throw new Error(`${location} does not exist.`);
  const real = realpathSync(location);
  const named = ((source?.source === "git" || source?.source === "github") && source.path) || CATALOGUE;
  const path = isFolder(real) ? locate(real, named) : real;
  if (!path) throw new Error(`It is not a marketplace: it has no ${named}.`);

  const { name, owner, metadata, renames, plugins } = checked(catalogueSchema, await readObject(path), path);
  const above = basename(dirname(path)) === ".claude-plugin" ? dirname(dirname(path)) : undefined;
  return {
    name,
    root: isFolder(real) && !named.endsWith(`/${CATALOGUE}`) ? real : above,
    pluginRoot: metadata?.pluginRoot,
    hasOwner: owner?.name !== undefined,
    renames: new Map(Object.entries(renames ?? {})),
    plugins,
  };
}

/** Throws if the entry is there but malformed. */
export function entryNamed({ plugins }: Catalogue, name: string): Entry | undefined {
  const written = plugins.find((each) => isJsonObject(each) && each.name === name);
  return written === undefined ? undefined : checked(entrySchema, written, `The entry ${name}`);
}

/** The entries that can be used. The rest are named. */
export function usableEntries({ name, plugins }: Catalogue, warn: (text: string) => void): Entry[] {
  const entries = new Map<string, Entry>();
  for (const [index, written] of plugins.entries()) {
    try {
      const label = isJsonObject(written) && typeof written.name === "string" ? written.name : index + 1;
      const entry = checked(entrySchema, written, `The entry ${label} of ${name}`);
      if (entries.has(entry.name)) warn(`${name} lists ${entry.name} twice.`);
      else entries.set(entry.name, entry);
    } catch (error) {
      warn(messageOf(error));
    }
  }
  return [...entries.values()];
}

/** The folder of an entry whose source is a path. */
export function folderOf({ root, pluginRoot }: Catalogue, source: string): string {
  if (!root) throw new Error(`${source} is a path, but its marketplace is a lone file. Add its repository instead.`);
  const folder = locate(root, pluginRoot && !/^[./]/.test(source) ? `${pluginRoot}/${source}` : source);
  if (!folder || !isFolder(folder)) throw new Error(`The marketplace has no folder ${source}.`);
  return folder;
}
