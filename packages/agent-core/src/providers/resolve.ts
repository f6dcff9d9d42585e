import { type ModelInfo, modelName } from "../model/model.ts";
import { catalogueFacts, type ModelFacts } from "./catalogue.ts";
import { ConfigError, type ModelConfig, NoModelError, readVariable } from "./config.ts";
import type { Endpoint } from "./endpoint.ts";
import { findEndpoint, findKey } from "./find-endpoint.ts";
import { HOSTED_PROVIDERS, hostedProvider, isRole, LOCAL_PROVIDERS } from "./known-providers.ts";
import { askServer, isLoopback, isOnLocalNetwork, listModels, type ServerFacts } from "./local-servers.ts";

const ASSUMED_LOCAL_WINDOW = 32_768;
const LOCAL_MAX_OUTPUT = 32_000;

export interface ResolvedModel {
  info: ModelInfo;
  endpoint: Endpoint;
  /** The server did not give the window. Some can only once they have loaded the model. */
  windowAssumed: boolean;
}

/** Without an id, the provider's default or first listed model. */
interface Choice {
  provider: string;
  id?: string;
}

/** Turns what the user asked for, if anything, into a model and the way to it. Only a local server is contacted. */
export async function resolveModel(name: string | undefined, config: ModelConfig): Promise<ResolvedModel> {
  const { provider, id: wanted } = choose(name?.trim(), config);
  const endpoint = findEndpoint(provider, config);
  const hosted = hostedProvider(provider);
  const asked = wanted ?? (hosted ? "sonnet" : await firstListed(provider, endpoint));
  const id = hosted && isRole(asked) ? hosted.roles[asked] : asked;

  const local =
    !hosted && endpoint.protocol === "chat" && (LOCAL_PROVIDERS.has(provider) || isOnLocalNetwork(endpoint.baseUrl));
  const told = local ? await askServer(endpoint, id) : undefined;
  const known = told ? localFacts(told, endpoint) : catalogueFacts(provider, id);
  const own = config.models?.[modelName({ provider, id })] ?? {};

  const contextWindow = own.contextWindow ?? known.contextWindow;
  // Servers refuse a request whose prompt and output limit together pass the window.
  const roomForOutput = local || own.contextWindow ? Math.ceil(contextWindow / 4) : known.maxOutput;
  const maxOutput = own.maxOutput ?? Math.min(known.maxOutput, roomForOutput);
  const price = own.price ?? known.price;
  return {
    info: { provider, id, contextWindow, maxOutput, images: own.images ?? known.images, ...(price && { price }) },
    endpoint,
    windowAssumed: local && !told?.contextWindow && !own.contextWindow,
  };
}

function localFacts(told: ServerFacts, endpoint: Endpoint): ModelFacts {
  return {
    contextWindow: told.contextWindow ?? ASSUMED_LOCAL_WINDOW,
    maxOutput: LOCAL_MAX_OUTPUT,
    images: told.images ?? false,
    price: told.runsModel && isLoopback(endpoint.baseUrl) ? { input: 0, output: 0 } : undefined,
  };
}

function choose(name: string | undefined, config: ModelConfig): Choice {
  if (name) return parseName(name, config, () => usualChoice(config));
  return usualChoice(config);
}

function usualChoice(config: ModelConfig): Choice {
  const setting = config.model?.trim();
  const choice = setting ? parseName(setting, config, () => firstAvailable(config)) : firstAvailable(config);
  const preferred = choice.provider === "anthropic" && readVariable(config.env, "ANTHROPIC_MODEL");
  return preferred ? { provider: "anthropic", id: withoutWindowTag(preferred) } : choice;
}

function firstAvailable(config: ModelConfig): Choice {
  const keyed = HOSTED_PROVIDERS.find(({ name }) => findKey(name, config));
  if (keyed) return { provider: keyed.name };
  if (readVariable(config.env, "HARU_LOCAL_BASE_URL") ?? config.providers?.local?.baseUrl) return { provider: "local" };
  throw new NoModelError(
    [
      "No model is set up. Run `haru` in a terminal for a short set-up, or `haru --demo` to look around first.",
      `With an API key: set one of ${HOSTED_PROVIDERS.map(({ keyVariable }) => keyVariable).join(", ")}.`,
      "With a local server: pass --model ollama/NAME, or set HARU_LOCAL_BASE_URL (llama.cpp, LM Studio, vLLM).",
      "A chat subscription (Claude, ChatGPT, Gemini) is not an API key.",
    ].join("\n"),
  );
}

/** A role stays within the provider of `otherwise`, and falls back to its model. */
function parseName(written: string, config: ModelConfig, otherwise: () => Choice): Choice {
  const name = withoutWindowTag(written);
  const lower = name.toLowerCase();
  if (isRole(lower)) {
    const usual = otherwise();
    return hostedProvider(usual.provider) ? { provider: usual.provider, id: lower } : usual;
  }

  const builtIn = [...HOSTED_PROVIDERS.map((hosted) => hosted.name), ...LOCAL_PROVIDERS.keys()];
  const providers = [...new Set([...builtIn, ...Object.keys(config.providers ?? {})])];
  const [first = "", ...rest] = name.split("/");
  const provider = providers.find((known) => known.toLowerCase() === first.toLowerCase());
  if (provider) return { provider, id: rest.join("/") || undefined };

  const vendor = HOSTED_PROVIDERS.find(({ bareIds }) => bareIds?.test(lower));
  if (vendor && rest.length === 0) return { provider: vendor.name, id: lower };
  const problem = rest.length > 0 ? `There is no provider "${first}"` : `The model "${name}" names no provider`;
  throw new ConfigError(`${problem}. Write sonnet, opus, haiku, or provider/id with one of: ${providers.join(", ")}.`);
}

/** Claude Code's `[1m]` asks for a window that current models have anyway. */
function withoutWindowTag(name: string): string {
  return name.replace(/\[1m\]$/i, "");
}

async function firstListed(provider: string, endpoint: Endpoint): Promise<string> {
  if (endpoint.protocol !== "chat") throw new ConfigError(`Name a model, as in ${provider}/ID.`);
  const models = await listModels(endpoint);
  if (models?.[0]) return models[0];
  const problem = models ? "has no chat model. Load one" : "gave no list of models. Check that it is running";
  throw new ConfigError(`The server at ${endpoint.baseUrl} ${problem}, or name a model, as in ${provider}/ID.`);
}
