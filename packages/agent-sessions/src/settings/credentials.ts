import { join } from "node:path";
import { checkKey, HOSTED_PROVIDERS, type ModelConfig } from "@haru/agent-core";
import { type JsonFile, readJsonFile, updateJsonFile } from "./json-file.ts";
import type { Settings } from "./settings.ts";

interface Credentials {
  version: 1;
  /** By provider. */
  keys: Record<string, string>;
}

function credentialsFile(haruHome: string): JsonFile<Credentials> {
  return {
    path: join(haruHome, "credentials.json"),
    empty: { version: 1, keys: {} },
    schema: async () => (await import("./schemas.ts")).credentialsSchema,
    mode: 0o600,
  };
}

export async function loadKeys(haruHome: string): Promise<NonNullable<ModelConfig["stored"]>> {
  const file = credentialsFile(haruHome);
  return { source: file.path, keys: (await readJsonFile(file)).keys };
}

export async function storeKey(haruHome: string, provider: string, key: string): Promise<void> {
  const checked = checkKey({ value: key.trim(), source: "your input" });
  await updateJsonFile(credentialsFile(haruHome), (current) => ({
    ...current,
    keys: { ...current.keys, [provider]: checked },
  }));
}

const BOT_VARIABLES = ["TELEGRAM_BOT_TOKEN", "TELEGRAM_API_ROOT", "DISCORD_BOT_TOKEN", "DISCORD_API_ROOT"];

/** The names of all environment variables that may hold a model's key, or a chat bot's token or address. */
export function secretVariables(settings: Settings): string[] {
  const builtIn = HOSTED_PROVIDERS.flatMap((provider) => [provider.keyVariable, provider.tokenVariable]);
  const named = Object.values(settings.providers ?? {}).map((provider) => provider.apiKeyEnv);
  return [...new Set([...builtIn, ...named, ...BOT_VARIABLES])].filter((name) => name !== undefined);
}
