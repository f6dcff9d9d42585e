import type { Protocol } from "../model/model.ts";
import type { ModelFacts } from "./catalogue.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A provider of the user's own, or changes to a built-in one. */
export interface ProviderSettings {
  protocol?: Protocol;
  baseUrl?: string;
  /** The name of the variable that holds the key. */
  apiKeyEnv?: string;
}

/** Everything that decides which model is used and how it is reached. */
export interface ModelConfig {
  env: Environment;
  /** The user's usual model. */
  model?: string;
  providers?: Record<string, ProviderSettings>;
  /** By `provider/id`. */
  models?: Record<string, Partial<ModelFacts>>;
  /** Keys by provider, and the file that they came from. */
  stored?: { source: string; keys: Record<string, string> };
}

/** Something that the user has to fix. The message says what, and needs no stack trace. */
export class ConfigError extends Error {
  override name = "ConfigError";
}

/** No model, or no key for the chosen one: what the set-up is for. */
export class NoModelError extends ConfigError {
  override name = "NoModelError";
}

/** A variable's value, trimmed. A blank one counts as unset. */
export function readVariable(env: Environment, name: string | undefined): string | undefined {
  return (name && env[name]?.trim()) || undefined;
}
