import { ConfigError, type Effort, type Model, type ModelConfig, modelName } from "@haru/agent-core";
import { chooseModel, loadModelConfig } from "@haru/agent-sessions";
import type { Host } from "./host.ts";
import { suppliedModel } from "./providers.ts";
import type { SessionOptions } from "./session-types.ts";

type Owner = Pick<Host, "setup" | "options">;

/** A conversation's model, and the way to others. */
export class Models {
  current: Model;
  effort: Effort | undefined;
  readonly #owner: Owner;

  constructor(current: Model, effort: Effort | undefined, owner: Owner) {
    this.current = current;
    this.effort = effort;
    this.#owner = owner;
  }

  static async open(model: SessionOptions["model"], effort: Effort | undefined, owner: Owner): Promise<Models> {
    return new Models(typeof model === "object" ? model : await lookUp(model, owner), effort, owner);
  }

  async switchTo(name: string): Promise<void> {
    this.current = await this.find(name);
  }

  /** For work on the side. Only a `provider/id` leaves the session's provider; any other name falls back to its model. */
  async named(name: string | undefined): Promise<Model> {
    if (name === undefined) return this.current;
    if (name.includes("/")) return this.find(name);
    const found = await this.find(name).catch((error: unknown) => {
      if (!(error instanceof ConfigError)) throw error;
    });
    return found?.info.provider === this.current.info.provider ? found : this.current;
  }

  /** Throws a `ConfigError` if there is no way to it. A role such as `haiku` is looked up within the current provider. */
  find(name: string): Promise<Model> {
    return lookUp(name, this.#owner, modelName(this.current.info));
  }
}

/** What decides how the session's providers are reached, stored keys included. */
export function modelConfigOf({ setup, options }: Owner): Promise<ModelConfig> {
  return loadModelConfig({ env: options.env, haruHome: setup.homes.haruHome, settings: setup.configuration.settings });
}

async function lookUp(name: string | undefined, { setup, options }: Owner, current?: string): Promise<Model> {
  const { env, providers = {} } = options;
  const { settings } = setup.configuration;
  const usual = current ?? settings.model;
  const supplied = await suppliedModel(providers, name ?? settings.modelRole, usual);
  if (supplied) return supplied;
  // So that the error for an unknown provider lists the program's too.
  const named = { ...Object.fromEntries(Object.keys(providers).map((own) => [own, {}])), ...settings.providers };
  const { haruHome } = setup.homes;
  return chooseModel({ name, env, haruHome, settings: { ...settings, model: usual, providers: named } });
}
