import { execFile } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ConfigError, isJsonObject, type JsonObject } from "@haru/agent-core";
import { realTarget } from "../permissions/paths.ts";
import type { ConfigurationOptions, SettingSource } from "./configuration-types.ts";
import { type JsonFile, readJsonFile, updateJsonFile } from "./json-file.ts";
import { checkProjectFile, realFolder } from "./layers.ts";
import { prepareLocalFile } from "./local-file.ts";
import { serverWish } from "./merge-servers.ts";
import { GUARD_KEYS } from "./settings.ts";
import { Trust } from "./trust.ts";

type Place = Pick<ConfigurationOptions, "cwd" | "env" | "homes">;
type Values = Record<string, unknown>;

const SECRET_IN_TEXT = /:\/\/[^/\s:@]*:[^/\s@]+@|(key|token|secret|password)[= ][^\s&]/i;

/** The file that holds a scope's MCP servers. */
export function serverFileOf(scope: SettingSource, { cwd, homes }: Place): string {
  if (scope === "user") return join(homes.haruHome, "settings.json");
  return join(realFolder(cwd), scope === "project" ? ".mcp.json" : ".haru/settings.local.json");
}

export async function savedServers(scope: SettingSource, place: Place): Promise<JsonObject> {
  return serversIn(await readJsonFile(await fileOf(scope, place)), scope);
}

/** The user typed the entry, so it needs no question about trust. `shares` lets secrets into a file that git tracks. */
export async function saveServer(
  { scope, name, entry, shares }: { scope: SettingSource; name: string; entry: JsonObject; shares?: boolean },
  place: Place,
): Promise<void> {
  const file = await fileOf(scope, place);
  const secrets = shares ? [] : secretsIn(entry);
  if (secrets.length > 0 && (scope === "project" || (await isTracked(file.path, place)))) {
    throw new ConfigError(
      `Not saved: ${file.path} is shared through git, and ${secrets.join(", ")} may hold a secret. ` +
        `Write '\${NAME}' to take it from the environment, choose another --scope, or pass --share.`,
    );
  }
  const folder = realFolder(place.cwd);
  if (scope === "local") await prepareLocalFile(folder, place);
  if (scope !== "user") await new Trust(place.homes.haruHome, folder, false).grant([serverWish(name, entry)]);
  await change(file, scope, (servers) => {
    if (!Object.hasOwn(servers, name)) return { ...servers, [name]: entry };
    throw new ConfigError(`${file.path} already has a server named ${name}. Remove it first.`);
  });
}

export async function removeServer(scope: SettingSource, name: string, place: Place): Promise<void> {
  await change(await fileOf(scope, place), scope, ({ [name]: _removed, ...rest }) => rest);
}

async function fileOf(scope: SettingSource, place: Place): Promise<JsonFile<Values>> {
  const path = serverFileOf(scope, place);
  const folder = realFolder(place.cwd);
  if (scope !== "user" && folder !== realFolder(place.homes.userHome)) await checkProjectFile(path, folder);
  return {
    path,
    empty: {},
    singleKeys: GUARD_KEYS,
    schema: async () => (await import("./schemas.ts")).serversSchema,
    mode: scope === "project" ? undefined : 0o600,
    lock: join(place.homes.haruHome, "settings.lock"),
  };
}

function change(file: JsonFile<Values>, scope: SettingSource, edit: (old: JsonObject) => JsonObject): Promise<void> {
  return updateJsonFile(file, (values) => {
    const servers = serversIn(values, scope);
    return servers === values && Object.keys(values).length > 0
      ? edit(servers)
      : { ...values, mcpServers: edit(servers) };
  });
}

/** `.mcp.json` comes with and without its wrapper. */
function serversIn(values: Values, scope: SettingSource): JsonObject {
  if (isJsonObject(values.mcpServers)) return values.mcpServers;
  return scope === "project" ? (values as JsonObject) : {};
}

/** Nobody can tell a secret by its look, so each header or variable that is written out counts as one. */
function secretsIn({ env, headers, oauth, url, args }: JsonObject): string[] {
  const isLiteral = (value: unknown): boolean => !/\$\{\w+\}/.test(String(value));
  const named = (values: unknown): string[] =>
    Object.entries(isJsonObject(values) ? values : {}).flatMap(([name, value]) => (isLiteral(value) ? name : []));
  const inText = (label: string, value: unknown): string[] => {
    const text = [value ?? []].flat().join(" ");
    return SECRET_IN_TEXT.test(text.replace(/(?<=[= :])\$\{\w+\}/g, " ")) ? [label] : [];
  };
  const ofLogin = named(oauth).filter((name) => name === "clientSecret" || name === "privateKey");
  return [...named(env), ...named(headers), ...ofLogin, ...inText("the URL", url), ...inText("an argument", args)];
}

async function isTracked(path: string, { env }: Place): Promise<boolean> {
  const target = await realTarget(path);
  const args = ["-c", "core.fsmonitor=false", "ls-files", "--error-unmatch", "--", basename(target)];
  return promisify(execFile)("git", args, { cwd: dirname(target), env }).then(
    () => true,
    () => false,
  );
}
