import { join } from "node:path";
import { ConfigError, type Json, type JsonObject, objectOf } from "@haru/agent-core";
import { type JsonFile, readJsonFile, updateJsonFile, updateSettings } from "@haru/agent-sessions";
import * as z from "zod";
import type { PluginPlace } from "./layout.ts";
import type { Contents } from "./read-plugin.ts";
import type { Option, OptionValue } from "./schemas.ts";
import { absolutePath } from "./sources.ts";

export type OptionValues = Map<string, Json>;

/** haru's credentials file, of which only the plugins' secrets matter here. */
interface Secrets {
  version: 1;
  keys: unknown;
  plugins?: Record<string, JsonObject>;
}

function secretsFile(haruHome: string): JsonFile<Secrets> {
  const plugins = z.record(z.string(), z.record(z.string(), z.json())).optional();
  return {
    path: join(haruHome, "credentials.json"),
    empty: { version: 1, keys: {} },
    schema: async () => z.looseObject({ version: z.literal(1), keys: z.unknown(), plugins }),
    mode: 0o600,
  };
}

/** The value of each option that has one, be it the user's or the default. */
export async function readOptions(place: PluginPlace, id: string, { about }: Contents): Promise<OptionValues> {
  const options = Object.entries(about.userConfig ?? {});
  const hasSecrets = options.some(([, option]) => option.sensitive);
  const secrets = hasSecrets ? (await readJsonFile(secretsFile(place.homes.haruHome))).plugins?.[id] : undefined;
  const saved = new Map(Object.entries({ ...optionsIn(place.configuration.settings.pluginConfigs?.[id]), ...secrets }));
  const values: OptionValues = new Map();
  for (const [key, option] of options) {
    const value = saved.get(key) ?? option.default;
    if (value !== undefined) values.set(key, value);
  }
  return values;
}

export function missingOptions({ about }: Contents, values: OptionValues): string[] {
  const options = Object.entries(about.userConfig ?? {});
  return options.filter(([key, { required }]) => required && (values.get(key) ?? "") === "").map(([key]) => key);
}

/** No message quotes the value, which may be a secret. */
export function parseOption(key: string, option: Option, typed: string, place: PluginPlace): OptionValue {
  if (option.type === "boolean") {
    if (!/^(true|yes|on|1|false|no|off|0)$/i.test(typed)) throw new ConfigError(`${key} must be true or false.`);
    return /^(true|yes|on|1)$/i.test(typed);
  }
  if (option.type === "number") {
    const { min, max } = option;
    const value = Number(typed.trim() || Number.NaN);
    if (!Number.isFinite(value)) throw new ConfigError(`${key} must be a number.`);
    if (min !== undefined && value < min) throw new ConfigError(`${key} must be at least ${min}.`);
    if (max !== undefined && value > max) throw new ConfigError(`${key} must be at most ${max}.`);
    return value;
  }
  const one = (text: string): string => (option.type === "string" || text === "" ? text : absolutePath(text, place));
  return option.multiple ? typed.split(",").map((text) => one(text.trim())) : one(typed);
}

export async function saveOptions(
  haruHome: string,
  id: string,
  { about }: Contents,
  values: OptionValues,
): Promise<void> {
  const { secret, open } = Object.groupBy(values, ([key]) => (about.userConfig?.[key]?.sensitive ? "secret" : "open"));
  if (secret) {
    await updateJsonFile(secretsFile(haruHome), (stored) => ({
      ...stored,
      plugins: { ...stored.plugins, [id]: { ...stored.plugins?.[id], ...Object.fromEntries(secret) } },
    }));
  }
  if (open) {
    await updateSettings(haruHome, (settings) => {
      const options = { ...optionsIn(settings.pluginConfigs?.[id]), ...Object.fromEntries(open) };
      return { ...settings, pluginConfigs: { ...settings.pluginConfigs, [id]: { options } } };
    });
  }
}

export async function forgetOptions({ homes, configuration }: PluginPlace, id: string): Promise<void> {
  const secrets = secretsFile(homes.haruHome);
  if ((await readJsonFile(secrets)).plugins?.[id]) {
    await updateJsonFile(secrets, (stored) => ({ ...stored, plugins: without(stored.plugins, id) }));
  }
  if (configuration.settings.pluginConfigs?.[id]) {
    await updateSettings(homes.haruHome, (all) => ({ ...all, pluginConfigs: without(all.pluginConfigs, id) }));
  }
}

export function without<T>(record: Record<string, T> | undefined, key: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record ?? {}).filter(([each]) => each !== key));
}

function optionsIn(config: Json | undefined): JsonObject {
  return objectOf(objectOf(config).options);
}
