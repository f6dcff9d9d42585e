import { existsSync, realpathSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import { isJsonObject } from "@haru/agent-core";
import { Components, type Part } from "./components.ts";
import { isFolder, locate, readObject } from "./files.ts";
import { checked, type Entry, type Manifest, manifestSchema, NAME } from "./schemas.ts";
import type { Plugin } from "./types.ts";

export const MANIFEST = ".claude-plugin/plugin.json";
/** Among the unsupported parts for as long as they are not installed. */
export const NPM_PACKAGES = "npm dependencies";

const COMPONENT_KEYS = ["skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles"] as const;
const UNSUPPORTED = [
  { what: "language servers", key: "lspServers", usual: ".lsp.json" },
  { what: "output styles", key: "outputStyles", usual: "output-styles" },
  { what: "workflows", key: "workflows", usual: "workflows" },
  { what: "monitors", usual: "monitors/monitors.json" },
  { what: "plugin settings", usual: "settings.json" },
] as const;
const LOCK_FILES = ["package-lock.json", "npm-shrinkwrap.json", "bun.lock", "bun.lockb"];

/** What a plugin's folder holds, as written: no placeholder has been filled in. */
export interface Contents extends Omit<Plugin, "id" | "variables" | "substitute"> {
  /** The manifest, over the marketplace's entry. */
  about: Manifest;
  problems: string[];
  unsupported: string[];
}

/** Throws if the plugin cannot be used at all. Runs nothing. */
export async function readPlugin(folder: string, entry?: Entry): Promise<Contents> {
  if (!isFolder(folder)) throw new Error(`${folder} is not a folder.`);
  const root = realpathSync(folder);
  const manifest = await readManifest(root, entry);
  const declarers = [manifest, entry].filter((declarer) => declarer !== undefined);
  const components = new Components(root);

  const replacing = (key: "commands" | "agents"): string[] => {
    const values = declarers.flatMap((declarer): unknown => declarer[key] ?? []);
    if (values.some(isJsonObject)) components.unsupported.add("commands that are defined in the manifest");
    const declared = values.filter((value) => typeof value === "string");
    return components.paths(declarers[0]?.[key] === undefined ? [key] : [], declared);
  };
  const skills = declarers.flatMap((declarer) => declarer.skills ?? []);
  const isWholeMarketplace = typeof entry?.source === "string" && /^\.\/?$/.test(normalize(entry.source));

  const fallback = entry?.name ?? (manifest?.name ?? basename(root)).trim().replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  const name = manifest && NAME.test(manifest.name) ? manifest.name : fallback;
  const userConfig = { ...entry?.userConfig, ...manifest?.userConfig };
  const parts = {
    skillFolders: components.skills(skills, isWholeMarketplace),
    commandPaths: replacing("commands"),
    agentPaths: replacing("agents"),
    hooks: await components.hooks(declarers.flatMap<Part>((declarer) => declarer.hooks ?? [])),
    servers: await components.servers(declarers.flatMap<Part>((declarer) => declarer.mcpServers ?? [])),
    binFolder: components.paths(["bin"], []).find(isFolder),
  };
  const unsupported = [...components.unsupported, ...(await unsupportedIn(root, declarers))];
  const about = { ...entry, ...manifest, name, userConfig };
  return { name, root, about, ...parts, problems: components.problems, unsupported };
}

async function readManifest(root: string, entry?: Entry): Promise<Manifest | undefined> {
  const path = locate(root, MANIFEST);
  const manifest = path ? checked(manifestSchema, await readObject(path), path) : undefined;
  if (!manifest || entry?.strict !== false) return manifest;
  const conflict = COMPONENT_KEYS.find((key) => manifest[key] !== undefined);
  if (conflict) throw new Error(`Its entry says strict: false, but its plugin.json declares ${conflict} too.`);
  return undefined;
}

async function unsupportedIn(root: string, declarers: Manifest[]): Promise<string[]> {
  const has = (path: string): boolean => existsSync(join(root, path));
  const found: string[] = UNSUPPORTED.filter(
    (part) => has(part.usual) || ("key" in part && declarers.some((declarer) => declarer[part.key] !== undefined)),
  ).map(({ what }) => what);
  if (LOCK_FILES.some(has) && has("package.json") && !has("node_modules")) {
    const { dependencies } = await readObject(join(root, "package.json")).catch(() => ({ dependencies: {} }));
    if (Object.keys(dependencies ?? {}).length > 0) found.push(NPM_PACKAGES);
  }
  return found;
}
