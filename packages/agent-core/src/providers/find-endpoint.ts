import type { Protocol } from "../model/model.ts";
import { ConfigError, type ModelConfig, NoModelError, readVariable } from "./config.ts";
import type { Endpoint } from "./endpoint.ts";
import { hostedProvider, LOCAL_PROVIDERS } from "./known-providers.ts";

const OLLAMA_PORT = ":11434";

/** A value, and where the user would go to change it. */
export interface Sourced {
  value: string;
  source: string;
}

export function findEndpoint(provider: string, config: ModelConfig): Endpoint {
  const hosted = hostedProvider(provider);
  const custom = config.providers?.[provider];
  const protocol = custom?.protocol ?? hosted?.protocol ?? "chat";
  const baseUrl = checkBaseUrl(findBaseUrl(provider, config), protocol);

  const key = findKey(provider, config);
  if (key) {
    const isKeyStored = key.source === config.stored?.source;
    return { protocol, baseUrl, apiKey: checkKey(key), keySource: key.source, ...(isKeyStored && { isKeyStored }) };
  }
  if (custom?.apiKeyEnv) throw new ConfigError(`There is no API key for ${provider}. Set ${custom.apiKeyEnv}.`);
  if (!hosted) return { protocol, baseUrl };
  throw new NoModelError(
    `There is no API key for ${hosted.label}. Set ${hosted.keyVariable}, or run \`haru setup\` to store one.\n` +
      `Get a key at ${hosted.keysPage}. A chat subscription is not an API key.`,
  );
}

export function findKey(provider: string, config: ModelConfig): Sourced | undefined {
  const hosted = hostedProvider(provider);
  const named = config.providers?.[provider]?.apiKeyEnv;
  for (const source of named ? [named] : [hosted?.tokenVariable, hosted?.keyVariable]) {
    const value = readVariable(config.env, source);
    if (source && value) return { value, source };
  }
  const value = config.stored?.keys[provider]?.trim();
  return config.stored && value ? { value, source: config.stored.source } : undefined;
}

/** Refuses here what fetch would refuse later, with the key in its message. */
export function checkKey({ value, source }: Sourced): string {
  if (/^[!-~]+$/.test(value)) return value;
  throw new ConfigError(`The key from ${source} has a space, a line break or a non-ASCII character. Copy it again.`);
}

function findBaseUrl(provider: string, { env, providers }: ModelConfig): Sourced {
  const hosted = hostedProvider(provider);
  const variable = hosted?.baseUrlVariable ?? LOCAL_PROVIDERS.get(provider);
  const fromEnv = readVariable(env, variable);
  if (variable && fromEnv) return { value: provider === "ollama" ? ollamaUrl(fromEnv) : fromEnv, source: variable };

  const source = `providers.${provider}.baseUrl`;
  const value = providers?.[provider]?.baseUrl ?? (provider === "ollama" ? ollamaUrl("") : hosted?.baseUrl);
  if (value !== undefined) return { value, source };
  throw new ConfigError(
    LOCAL_PROVIDERS.has(provider)
      ? `Set ${variable} to your server's address, such as http://localhost:8080/v1.`
      : `The provider "${provider}" has no address. Set ${source} in your settings.`,
  );
}

/** OLLAMA_HOST is also the address that Ollama listens on, so it may be `0.0.0.0`, `host:port` or `:port`. */
function ollamaUrl(host: string): string {
  const [, scheme, name = "", port, path] = /^(\w+:\/\/)?(.*?)(:\d+)?(\/.*?)??(?:\/v1)?\/*$/.exec(host) ?? [];
  const reachable = ["", "0.0.0.0", "[::]"].includes(name) ? "127.0.0.1" : name;
  return `${scheme ?? "http://"}${reachable}${port ?? (scheme ? "" : OLLAMA_PORT)}${path ?? ""}/v1`;
}

/** The value stays out of these messages: it may hold a password, or be a key in the wrong variable. */
export function checkBaseUrl({ value, source }: Sourced, protocol: Protocol): string {
  const url = URL.parse(value.trim());
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new ConfigError(`${source} is not a URL that starts with http:// or https://.`);
  }
  if (url.username || url.password || url.search) {
    throw new ConfigError(`${source} must not hold a user name, a password or a query.`);
  }
  const path = url.pathname.replace(/\/+$/, "");
  const addsOwnVersion = protocol === "anthropic" || protocol === "gemini";
  return url.origin + (addsOwnVersion ? path.replace(/\/v1(beta)?$/, "") : path || "/v1");
}
