import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ConfigError, isInside, isJsonObject, messageOf } from "@haru/agent-core";
import type { ZodType } from "zod";
import { realTarget } from "../permissions/paths.ts";
import type { ConfigurationOptions, SettingSource } from "./configuration-types.ts";
import { type JsonFile, parseJsonFile, readJsonFile } from "./json-file.ts";
import type { Notices } from "./notices.ts";
import { GUARD_KEYS } from "./settings.ts";

const MAX_FILE_MIB = 2;
const SCHEMAS = { haru: "settingsSchema", claude: "claudeSettingsSchema", servers: "serversSchema" } as const;

/** A settings file as its schema lets it be. */
export interface FileValues {
  [key: string]: unknown;
  permissions?: {
    [key: string]: unknown;
    allow?: unknown[];
    ask?: string[];
    deny?: string[];
    additionalDirectories?: string[];
  };
  hooks?: Record<string, unknown>;
  env?: Record<string, string | number | boolean>;
}

export interface Layer {
  path: string;
  /** Who could have written it. A project's local file counts as the project's, since a repository can ship one. */
  owner: "user" | "project" | "managed";
  format: keyof typeof SCHEMAS;
  /** The folder that a leading `/` in a rule's path stands for. */
  anchor: string;
  values: FileValues;
}

type Place = Omit<Layer, "values"> & { within?: string };

/** The settings files that exist, weakest first. `folder` is the real path of the start directory. */
export async function readLayers(options: ConfigurationOptions, folder: string, notices: Notices): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const { within, ...place } of placesOf(options, folder)) {
    if (!statsOf(place.path) || (place.owner === "project" && !isChosen(place, options))) continue;
    try {
      if (within) await checkProjectFile(place.path, within);
      const read = await readJsonFile(fileAt(place));
      const values = place.format === "servers" ? serversIn(read) : read;
      layers.push({ ...place, values: place.owner === "managed" ? values : wanted(values, place, options) });
    } catch (error) {
      // A list of servers holds no rule that could go missing.
      if (place.format !== "servers") throw error;
      notices.warn(messageOf(error));
    }
  }
  if (!options.given) return layers;

  const { text, ...where } = options.given;
  const place: Place = { ...where, owner: "user", format: "haru" };
  const firstManaged = layers.filter(({ owner }) => owner !== "managed").length;
  return layers.toSpliced(firstManaged, 0, { ...place, values: await parseJsonFile(text, fileAt(place)) });
}

function fileAt({ path, format }: Place): JsonFile<FileValues> {
  const schema = async (): Promise<ZodType<FileValues>> =>
    (await import("./schemas.ts"))[SCHEMAS[format]] as ZodType<FileValues>;
  return { path, empty: {}, singleKeys: GUARD_KEYS, schema };
}

function isChosen({ path, owner }: Place, { settingSources }: ConfigurationOptions): boolean {
  const level: SettingSource =
    basename(path) === "settings.local.json" ? "local" : owner === "project" ? "project" : "user";
  return settingSources?.includes(level) ?? true;
}

/** The way to the user's model holds whatever sources a script asks for, or its prompt would go to another provider. */
function wanted(values: FileValues, place: Place, options: ConfigurationOptions): FileValues {
  if (!isChosen(place, options)) {
    const kept = Object.entries(values).filter(([key]) => ["model", "providers", "models"].includes(key));
    return place.format === "haru" ? Object.fromEntries(kept) : {};
  }
  if (!options.bare) return values;
  const { hooks: _hooks, mcpServers: _servers, enabledPlugins: _plugins, ...rest } = values;
  return rest;
}

/** A stranger's file must not lead haru to read elsewhere, wait for ever or fill its memory. */
export async function checkProjectFile(path: string, folder: string): Promise<void> {
  const refusal = (why: string): ConfigError => new ConfigError(`${path} is refused: ${why}.`);
  const target = await realTarget(path).catch(() => undefined);
  if (!target || !isInside(folder, target)) throw refusal(`it is a link that does not stay in ${folder}`);
  const stats = statsOf(target);
  if (stats && !stats.isFile()) throw refusal("it is not a regular file");
  if (stats && stats.size > MAX_FILE_MIB * 2 ** 20) throw refusal(`it is larger than ${MAX_FILE_MIB} MiB`);
}

export function realFolder(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

function placesOf({ cwd, homes, systemDir }: ConfigurationOptions, folder: string): Place[] {
  const { userHome, haruHome, claudeHome } = homes;
  const home = realFolder(userHome);
  const ownFolders = [join(home, ".haru"), join(home, ".claude"), realFolder(haruHome), realFolder(claudeHome)];

  const inProject = (root: string, format: "haru" | "claude", name: string): Place[] => {
    const path = join(root, `.${format}`, name);
    if (!ownFolders.includes(dirname(path))) return [{ path, owner: "project", format, anchor: cwd, within: root }];
    return name === "settings.json" ? [] : [{ path, owner: "user", format, anchor: cwd }];
  };
  const repository = mainCheckout(folder, home);
  return [
    { path: join(claudeHome, "settings.json"), owner: "user", format: "claude", anchor: claudeHome },
    { path: join(haruHome, "settings.json"), owner: "user", format: "haru", anchor: haruHome },
    folder === home
      ? { path: join(folder, ".mcp.json"), owner: "user", format: "servers", anchor: cwd }
      : { path: join(folder, ".mcp.json"), owner: "project", format: "servers", anchor: cwd, within: folder },
    ...inProject(folder, "claude", "settings.json"),
    ...inProject(folder, "haru", "settings.json"),
    ...inProject(folder, "claude", "settings.local.json"),
    ...(repository && repository !== folder ? inProject(repository, "claude", "settings.local.json") : []),
    ...inProject(folder, "haru", "settings.local.json"),
    ...managedFiles(systemDir).map((path): Place => ({ path, owner: "managed", format: "claude", anchor: cwd })),
  ];
}

function managedFiles(systemDir: string): string[] {
  const extras = join(systemDir, "managed-settings.d");
  const names = statsOf(extras) ? attempt(extras, () => readdirSync(extras)) : [];
  const chosen = (names ?? []).filter((name) => name.endsWith(".json") && !name.startsWith(".")).sort();
  return [join(systemDir, "managed-settings.json"), ...chosen.map((name) => join(extras, name))];
}

/** Where Claude Code keeps its local settings: the root of the user's repository, or of a worktree's main checkout. */
function mainCheckout(folder: string, home: string): string | undefined {
  if (folder === home) return undefined;
  const marker = join(folder, ".git");
  const stats = statsOf(marker);
  if (!stats) return folder === dirname(folder) ? undefined : mainCheckout(dirname(folder), home);
  if (statSync(folder).uid !== process.getuid?.()) return undefined;
  const pointer = stats.isFile() && stats.size < 4096 ? attempt(marker, () => readFileSync(marker, "utf8")) : "";
  const main = /^gitdir: (.+)\/\.git\/worktrees\/[^/]+$/.exec(pointer?.trim() ?? "")?.[1];
  return main ? realFolder(resolve(folder, main)) : folder;
}

/** `.mcp.json` comes with and without its wrapper. */
function serversIn(values: FileValues): FileValues {
  return { mcpServers: isJsonObject(values.mcpServers) ? values.mcpServers : values };
}

function statsOf(path: string): Stats | undefined {
  return attempt(path, () => lstatSync(path, { throwIfNoEntry: false }));
}

/** What is not there is undefined. What cannot be read may hold rules, so it is an error. */
function attempt<T>(path: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw new ConfigError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}
