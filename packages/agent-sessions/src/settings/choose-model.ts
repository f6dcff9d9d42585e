import {
  ConfigError,
  type ConnectionOptions,
  connectModel,
  type Environment,
  type Model,
  type ModelConfig,
  type ModelEvent,
  modelName,
  readVariable,
  resolveModel,
} from "@haru/agent-core";
import { loadKeys } from "./credentials.ts";
import type { Settings } from "./settings.ts";

export interface ModelChoice {
  /** `provider/id`, a bare id or a role. By default, the user's setting or the first provider with a key. */
  name?: string;
  env: Environment;
  haruHome: string;
  settings: Settings;
}

export async function loadModelConfig({ env, haruHome, settings }: ModelChoice): Promise<ModelConfig> {
  const { model, providers, models } = settings;
  const ANTHROPIC_MODEL = readVariable(env, "ANTHROPIC_MODEL") ?? settings.anthropicModel;
  return { env: { ...env, ANTHROPIC_MODEL }, model, providers, models, stored: await loadKeys(haruHome) };
}

export async function chooseModel(choice: ModelChoice): Promise<Model> {
  const backend = chooseBackend(choice.env);
  const config = await loadModelConfig(choice);
  const { info, endpoint, windowAssumed } = await resolveModel(choice.name ?? roleOf(config, choice.settings), config);
  const { firstEventTimeoutMs, idleTimeoutMs, maxAttempts, retryDelayMs } = choice.settings;
  const model = connectModel(info, endpoint, {
    backend,
    firstEventTimeoutMs,
    idleTimeoutMs,
    maxAttempts,
    retryDelayMs,
  });
  return windowAssumed ? askingAgainOnceLoaded(model, config) : model;
}

/** `ANTHROPIC_MODEL`, and a stronger Claude Code file, outrank a role as they do any other `model` setting. */
function roleOf(config: ModelConfig, { modelRole }: Settings): string | undefined {
  const isOutranked = config.env.ANTHROPIC_MODEL && /^(anthropic\b|claude-)/i.test(config.model ?? "");
  return isOutranked ? undefined : modelRole;
}

function chooseBackend(env: Environment): ConnectionOptions["backend"] {
  const backend = readVariable(env, "HARU_LLM_BACKEND")?.toLowerCase() ?? "sdk";
  if (backend === "sdk" || backend === "http") return backend;
  throw new ConfigError(`HARU_LLM_BACKEND must be "sdk" or "http", not ${JSON.stringify(backend)}.`);
}

/** Ollama and LM Studio load a model on its first request, and only then know its window. */
function askingAgainOnceLoaded(model: Model, config: ModelConfig): Model {
  let asked = false;
  return {
    info: model.info,
    async *stream(request, signal): AsyncIterable<ModelEvent> {
      for await (const event of model.stream(request, signal)) {
        if (event.type === "reply" && !asked) {
          asked = true;
          const loaded = await resolveModel(modelName(model.info), config);
          // In place, so that the connection's next request sees it too.
          if (!loaded.windowAssumed) Object.assign(model.info, loaded.info);
        }
        yield event;
      }
    },
  };
}
