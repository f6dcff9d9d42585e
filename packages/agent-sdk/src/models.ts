import { ConfigError, type Model, modelName } from "@haru/agent-core";
import { chooseModel } from "@haru/agent-sessions";
import type { Setup } from "./configure.ts";
import type { SessionOptions } from "./session-types.ts";

/** The session's model, and the way to others. */
export class Models {
  current: Model;
  readonly #setup: Setup;
  readonly #env: SessionOptions["env"];

  private constructor(current: Model, setup: Setup, env: SessionOptions["env"]) {
    this.current = current;
    this.#setup = setup;
    this.#env = env;
  }

  static async open(model: SessionOptions["model"], setup: Setup, env: SessionOptions["env"]): Promise<Models> {
    const choice = { env, haruHome: setup.homes.haruHome, settings: setup.configuration.settings };
    return new Models(typeof model === "object" ? model : await chooseModel({ ...choice, name: model }), setup, env);
  }

  async switchTo(name: string): Promise<void> {
    this.current = await this.#find(name);
  }

  /** For work on the side. Only a `provider/id` leaves the session's provider; any other name falls back to its model. */
  async named(name: string | undefined): Promise<Model> {
    if (name === undefined) return this.current;
    if (name.includes("/")) return this.#find(name);
    const found = await this.#find(name).catch((error: unknown) => {
      if (!(error instanceof ConfigError)) throw error;
    });
    return found?.info.provider === this.current.info.provider ? found : this.current;
  }

  /** A role such as `haiku` is looked up within the current provider. */
  #find(name: string): Promise<Model> {
    const { homes, configuration } = this.#setup;
    const settings = { ...configuration.settings, model: modelName(this.current.info) };
    return chooseModel({ name, env: this.#env, haruHome: homes.haruHome, settings });
  }
}
