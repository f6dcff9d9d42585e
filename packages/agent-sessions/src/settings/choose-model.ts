import {
  ConfigError,
  type ConnectionOptions,
  connectModel,
  type Environment,
  type Model,
  type ModelConfig,
  type ModelEvent,
  type ModelInfo,
  modelName,
  readVariable,
  resolveModel,
} from "@haru/agent-core";
import { loadKeys } from "./credentials.ts";
import type { Settings } from "./settings.ts";

const MINUTE = 60_000;

/** A local server may have to load the model and read the prompt on a CPU, and may hold back a call until it is whole. */
const LOCAL_TIMEOUTS: ConnectionOptions = { firstEventTimeoutMs: 30 * MINUTE, idleTimeoutMs: 10 * MINUTE };

export interface ModelChoice {
  /** `provider/id`, a bare id or a role. By default, the user's setting or the first provider with a key. */
  name?: string;
  env: Environment;
  haruHome: string;
  settings: Settings;
}

export async function loadModelConfig({ env, haruHome, settings }: ModelChoice): Promise<ModelConfig> {
  const { model, providers, models } = settings;
  return { env, model, providers, models, stored: await loadKeys(haruHome) };
}

export async function chooseModel(choice: ModelChoice): Promise<Model> {
  const backend = chooseBackend(choice.env);
  const config = await loadModelConfig(choice);
  const { info, endpoint, local, windowAssumed } = await resolveModel(choice.name, config);
  const options = { backend, ...connectionOptions(choice.settings, local) };
  const model = connectModel(info, endpoint, options);
  if (!windowAssumed) return model;
  return replacedAfterFirstReply(model, async () => {
    const loaded = await resolveModel(modelName(info), config);
    return loaded.windowAssumed ? model : connectModel(loaded.info, endpoint, options);
  });
}

function chooseBackend(env: Environment): ConnectionOptions["backend"] {
  const backend = readVariable(env, "HARU_LLM_BACKEND")?.toLowerCase() ?? "sdk";
  if (backend === "sdk" || backend === "http") return backend;
  throw new ConfigError(`HARU_LLM_BACKEND must be "sdk" or "http", not ${JSON.stringify(backend)}.`);
}

function connectionOptions(settings: Settings, local: boolean): ConnectionOptions {
  const options = local ? { ...LOCAL_TIMEOUTS } : {};
  for (const key of ["firstEventTimeoutMs", "idleTimeoutMs", "maxAttempts", "retryDelayMs"] as const) {
    if (settings[key] !== undefined) options[key] = settings[key];
  }
  return options;
}

/** Ollama and LM Studio load a model on its first request, and only then know its window. */
function replacedAfterFirstReply(first: Model, replace: () => Promise<Model>): Model {
  let replacement: Model | undefined;
  return {
    get info(): ModelInfo {
      return (replacement ?? first).info;
    },
    async *stream(request, signal): AsyncIterable<ModelEvent> {
      for await (const event of (replacement ?? first).stream(request, signal)) {
        if (event.type === "reply") replacement ??= await replace();
        yield event;
      }
    },
  };
}
