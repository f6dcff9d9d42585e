import {
  ConfigError,
  checkBaseUrl,
  type Endpoint,
  findEndpoint,
  hostedProvider,
  listModels,
  type ModelConfig,
  readVariable,
} from "@haru/agent-core";
import type { Settings } from "@haru/agent-sessions";

export interface ServerPlace {
  provider: string;
  label: string;
  endpoint: Endpoint;
}

export interface FoundServer extends ServerPlace {
  models: string[];
}

const NAMED = [
  { provider: "ollama", label: "Ollama", variable: "OLLAMA_HOST" },
  { provider: "local", label: "Your server", variable: "HARU_LOCAL_BASE_URL" },
];

const USUAL = [
  { provider: "ollama", label: "Ollama", baseUrl: "http://127.0.0.1:11434" },
  { provider: "llamacpp", label: "llama.cpp", baseUrl: "http://127.0.0.1:8080" },
  { provider: "lmstudio", label: "LM Studio", baseUrl: "http://127.0.0.1:1234" },
];

/** The servers that the environment names, or else the usual ports of this machine. */
export function placesToLook(config: ModelConfig): ServerPlace[] {
  const named = NAMED.filter(({ variable }) => readVariable(config.env, variable));
  if (named.length > 0) return named.map(({ provider, label }) => place(provider, label, config));
  return USUAL.map(({ provider, label, baseUrl }) => place(provider, label, config, baseUrl));
}

/** The Chat Completions servers that the settings name. One whose entry is incomplete is left out. */
export function configuredPlaces(config: ModelConfig): ServerPlace[] {
  return Object.keys(config.providers ?? {}).flatMap((provider) => {
    try {
      const found = hostedProvider(provider) ? undefined : place(provider, provider, config);
      return found?.endpoint.protocol === "chat" ? [found] : [];
    } catch (error) {
      if (error instanceof ConfigError) return [];
      throw error;
    }
  });
}

/** The provider is named after the address, so that it never takes over another provider's entry or key. */
export function placeAt(typed: string): ServerPlace {
  const address = typed.includes("://") ? typed : `http://${typed}`;
  const endpoint = {
    protocol: "chat",
    baseUrl: checkBaseUrl({ value: address, source: "The address" }, "chat"),
  } as const;
  const { hostname, port, protocol } = new URL(endpoint.baseUrl);
  const provider = `${hostname.replace(/[^a-z\d.-]/g, "")}-${port || protocol.replace(":", "")}`;
  return { provider, label: hostname, endpoint };
}

export async function findServers(places: ServerPlace[]): Promise<FoundServer[]> {
  const lists = await Promise.all(places.map(({ endpoint }) => listModels(endpoint)));
  return places.flatMap((found, index) => (lists[index] ? [{ ...found, models: lists[index] }] : []));
}

/** Keeps a server's address, so that its models can be reached without its variable. */
export function withAddress(settings: Settings, provider: string, baseUrl: string): Settings {
  return {
    ...settings,
    providers: { ...settings.providers, [provider]: { ...settings.providers?.[provider], baseUrl } },
  };
}

function place(provider: string, label: string, config: ModelConfig, baseUrl?: string): ServerPlace {
  const providers = { [provider]: { baseUrl, ...config.providers?.[provider] } };
  return { provider, label, endpoint: findEndpoint(provider, { ...config, providers }) };
}
