import { join } from "node:path";
import {
  ConfigError,
  type JsonObject,
  loadSettings,
  readJsonFile,
  updateJsonFile,
  updateSettings,
} from "@haru/agent-sdk";
import type * as z from "zod";
import { credentialsFile } from "../files/credentials.ts";
import type { Connection } from "./types.ts";

export const ACCOUNT_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.@+-]{0,63}$/u;

/** Both files name a connection `telegram`, or with an account, `mail/work`. */
function keyOf(service: string, account: string | undefined): string {
  return account === undefined ? service : `${service}/${account}`;
}

export function serviceOf(key: string): string {
  return key.replace(/\/.*/s, "").toLowerCase();
}

export async function connectionKeys(haruHome: string): Promise<string[]> {
  return Object.keys((await loadSettings(haruHome)).connections ?? {});
}

export async function connectedServices(haruHome: string): Promise<Set<string>> {
  return new Set((await connectionKeys(haruHome)).map(serviceOf));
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
  const stored = (await readJsonFile(credentialsFile(haruHome, "connections"))).connections ?? {};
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
  await updateJsonFile(credentialsFile(haruHome, "connections"), ({ connections, ...rest }) => ({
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
  await updateJsonFile(credentialsFile(haruHome, "connections"), (stored) => ({
    ...stored,
    connections: without(stored.connections),
  }));
}
