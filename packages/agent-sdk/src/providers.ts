import {
  ConfigError,
  hostedProvider,
  isRole,
  LOCAL_PROVIDERS,
  type Model,
  messageOf,
  modelName,
  type Role,
} from "@haru/agent-core";

/** A source of models that the program supplies. Under the name `acme`, its models are `acme/ID`. */
export interface Provider {
  /** The ids that /model offers. The first is the default. Other ids reach `open` too. */
  models: string[];
  /** The ids that stand for `sonnet`, `opus` and `haiku`. A role without one stays on the model in use. */
  roles?: Partial<Record<Role, string>>;
  /** The environment variables that hold its keys. Commands, hooks and servers are not given them. */
  keyVariables?: string[];
  /** The model's `info.provider` must be the provider's name. Throw to refuse an id. */
  open(id: string): Model | Promise<Model>;
}

type Providers = Record<string, Provider>;

export function checkProviders(providers: Providers): void {
  for (const name of Object.keys(providers)) {
    if (!/^[a-z\d][\w.-]*$/i.test(name)) {
      throw new ConfigError(`The provider name "${name}" may hold only letters, digits, ".", "_" and "-".`);
    }
    // A bare `claude-*` id would pass such a provider by, and go to the vendor.
    const lower = name.toLowerCase();
    if (hostedProvider(lower) || LOCAL_PROVIDERS.has(lower) || isRole(lower)) {
      throw new ConfigError(`The provider name "${name}" is haru's own. Choose another.`);
    }
  }
}

/** Undefined when the name is not theirs. `usual` is the model that no name means, and that a role stays beside. */
export async function suppliedModel(
  providers: Providers,
  wanted: string | undefined,
  usual: string | undefined,
): Promise<Model | undefined> {
  const lower = wanted?.trim().toLowerCase() ?? "";
  const [first = "", ...rest] = ((lower && !isRole(lower) ? wanted : usual) ?? "").trim().split("/");
  const found = Object.entries(providers).find(([name]) => name.toLowerCase() === first.toLowerCase());
  if (!found) return undefined;

  const [name, provider] = found;
  const written = rest.join("/");
  const named = isRole(written) ? provider.roles?.[written] : written;
  const id = (isRole(lower) && provider.roles?.[lower]) || named || provider.models[0];
  if (!id) throw new ConfigError(`Name a model, as in ${name}/ID.`);
  const model = await open(name, provider, id);
  if (model.info.provider === name) return model;
  throw new ConfigError(`The provider ${name} gave ${modelName(model.info)}. Its info.provider must be "${name}".`);
}

async function open(name: string, provider: Provider, id: string): Promise<Model> {
  try {
    return await provider.open(id);
  } catch (error) {
    throw new ConfigError(`Cannot use ${name}/${id}: ${messageOf(error)}`, { cause: error });
  }
}
