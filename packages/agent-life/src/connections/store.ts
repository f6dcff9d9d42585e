import { join } from "node:path";
import {
  ConfigError,
  type JsonFile,
  type JsonObject,
  loadSettings,
  readJsonFile,
  updateJsonFile,
  updateSettings,
} from "@haru/agent-sdk";
import * as z from "zod";
import type { Connection } from "./types.ts";

export const ACCOUNT_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.@+-]{0,63}$/u;

/** haru's credentials file, of which only the connections' secrets matter here. */
interface Secrets {
  version: 1;
  keys: unknown;
  connections?: Record<string, Record<string, string>>;
}

function secretsFile(haruHome: string): JsonFile<Secrets> {
  return {
    path: join(haruHome, "credentials.json"),
    empty: { version: 1, keys: {} },
    async schema() {
      const connections = z.record(z.string(), z.record(z.string(), z.string())).optional();
      return z.looseObject({ version: z.literal(1), keys: z.unknown(), connections });
    },
    mode: 0o600,
  };
}

/** Both files name a connection `telegram`, or with an account, `mail/work`. */
function keyOf(service: string, account: string | undefined): string {
  return account === undefined ? service : `${service}/${account}`;
}

export function serviceOf(key: string): string {
  return key.replace(/\/.*/s, "").toLowerCase();
}

export async function connectedServices(haruHome: string): Promise<Set<string>> {
  return new Set(Object.keys((await loadSettings(haruHome)).connections ?? {}).map(serviceOf));
}

/** A service's accounts, in the order of the file. Throws if one does not fit the schema. */
export async function readConnections<Config>(
  haruHome: string,
  service: string,
  schema: z.ZodType<Config>,
): Promise<Connection<Config>[]> {
  const all = Object.entries((await loadSettings(haruHome)).connections ?? {});
  const own = all.filter(([key]) => serviceOf(key) === service);
  if (own.length === 0) return [];
  const stored = (await readJsonFile(secretsFile(haruHome))).connections ?? {};
  return own.map(([key, written]) => {
    const { data, error } = schema.safeParse(written);
    const [issue] = error?.issues ?? [];
    if (issue) {
      const where = ["connections", key, ...issue.path].join(".");
      throw new ConfigError(`${join(haruHome, "settings.json")}: ${where}: ${issue.message}`);
    }
    return { account: key.slice(service.length + 1) || undefined, config: data as Config, secrets: stored[key] ?? {} };
  });
}

export async function saveConnection(haruHome: string, service: string, connection: Connection): Promise<void> {
  const key = keyOf(service, connection.account);
  // The secrets first, so that whoever sees the connection finds them.
  await changeSecrets(haruHome, service, connection.account, () => connection.secrets);
  await updateSettings(haruHome, (settings) => ({
    ...settings,
    connections: { ...settings.connections, [key]: connection.config },
  }));
}

export async function changeSecrets(
  haruHome: string,
  service: string,
  account: string | undefined,
  change: (current: Connection["secrets"]) => Connection["secrets"],
): Promise<void> {
  const key = keyOf(service, account);
  await updateJsonFile(secretsFile(haruHome), ({ connections, ...rest }) => ({
    ...rest,
    connections: { ...connections, [key]: change(connections?.[key] ?? {}) },
  }));
}

export async function removeConnection(haruHome: string, service: string, account?: string): Promise<void> {
  const key = keyOf(service, account);
  const without = <T>(all: Record<string, T> = {}): Record<string, T> =>
    Object.fromEntries(Object.entries(all).filter(([each]) => each !== key));
  await updateSettings(haruHome, (settings) => ({
    ...settings,
    connections: without<JsonObject>(settings.connections),
  }));
  await updateJsonFile(secretsFile(haruHome), (stored) => ({ ...stored, connections: without(stored.connections) }));
}
