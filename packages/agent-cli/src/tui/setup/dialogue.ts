import {
  ConfigError,
  catalogueFacts,
  checkKey,
  counted,
  type FoundServer,
  findKey,
  findServers,
  HOSTED_PROVIDERS,
  type HostedProvider,
  type ModelConfig,
  type OpenQuestion,
  placeAt,
  type Question,
} from "@haru/agent-sdk";

/** Each answer is undefined when the user goes back. */
export interface Talk {
  choose(question: Question): Promise<number | undefined>;
  ask(question: OpenQuestion): Promise<string[] | undefined>;
}

/** What there is to save. */
export interface Selection {
  provider: string;
  id: string;
  key?: string;
  baseUrl?: string;
}

export interface Branch<Outcome> {
  label: string;
  hint: string;
  follow(): Promise<Outcome | undefined>;
}

const ID_WIDTH = Math.max(...HOSTED_PROVIDERS.map(({ roles }) => roles.sonnet.length));

/** Leads to a model, with its key or address. `others` end the menu. */
export async function chooseProvider<Other>(
  talk: Talk,
  title: string,
  config: ModelConfig,
  servers: FoundServer[],
  others: Branch<Other>[] = [],
): Promise<Selection | Other | undefined> {
  const options: Branch<Selection | Other>[] = [
    ...HOSTED_PROVIDERS.map((provider) => ({
      label: provider.label,
      hint: describeHosted(provider, config),
      follow: () => askKey(talk, provider, config),
    })),
    ...servers.map((server) => ({
      label: server.label,
      hint: `running at ${new URL(server.endpoint.baseUrl).host}, ${counted(server.models.length, "model")}`,
      follow: () => askModel(talk, server),
    })),
    {
      label: servers.length > 0 ? "Another server" : "A local server",
      hint: servers.length > 0 ? "enter its address" : "no Ollama, llama.cpp or LM Studio found; enter an address",
      follow: () => askAddress(talk),
    },
    ...others,
  ];
  const details = [
    "Prices are US dollars per million tokens.",
    "A chat subscription (Claude, ChatGPT, Gemini) is not an API key.",
  ];
  for (;;) {
    const branch = options[(await talk.choose({ title, details, options })) ?? -1];
    if (!branch) return undefined;
    const outcome = await branch.follow();
    if (outcome) return outcome;
  }
}

function describeHosted({ name, roles }: HostedProvider, config: ModelConfig): string {
  const { price } = catalogueFacts(name, roles.sonnet);
  const cost = price ? `$${price.input.toFixed(2)} in, $${price.output.toFixed(2)} out` : "price unknown";
  return `${roles.sonnet.padEnd(ID_WIDTH)} ${cost}${findKey(name, config) ? ", has a key" : ""}`;
}

export async function askKey(
  talk: Talk,
  provider: HostedProvider,
  config: ModelConfig,
): Promise<Selection | undefined> {
  const selection = { provider: provider.name, id: provider.roles.sonnet };
  const present = findKey(provider.name, config);
  // A key in the environment would win over any that is stored now.
  if (present && present.source !== config.stored?.source) return selection;

  const details = [
    `Create one at ${provider.keysPage}`,
    "It is billed by use, apart from any chat subscription.",
    present ? "Enter alone keeps the stored key." : "It is stored in a file that only you can read.",
  ];
  const question = { title: `Paste your ${provider.label} API key.`, details, options: [], isSecret: true };
  return askUntilValid(talk, question, async (key) => {
    if (key) return { ...selection, key: checkKey({ value: key, source: "your input" }) };
    if (present) return selection;
    throw new ConfigError("Paste a key, or press Esc to go back.");
  });
}

async function askAddress(talk: Talk): Promise<Selection | undefined> {
  const details = ["Any Chat Completions server will do, such as localhost:8000 or http://10.0.0.5:11434/v1."];
  const server = await askUntilValid(talk, { title: "Where is the server?", details, options: [] }, async (address) => {
    const place = placeAt(address);
    const [found] = await findServers([place]);
    if (found) return found;
    throw new ConfigError(`No list of models came from ${place.endpoint.baseUrl}/models. Is the server running?`);
  });
  return server && askModel(talk, server);
}

async function askModel(
  talk: Talk,
  { provider, label, endpoint, models }: FoundServer,
): Promise<Selection | undefined> {
  const ids = [...new Set(models)];
  const picked = await talk.choose({
    title:
      ids.length > 0 ? `${label}: choose a model.` : `${label} has no chat model. Load one, then start haru again.`,
    details: ["haru needs a model that can call tools, and works best with a window of 32,000 tokens or more."],
    options: (ids.length > 0 ? ids : ["Back"]).map((id) => ({ label: id })),
  });
  const id = ids[picked ?? -1];
  return id === undefined ? undefined : { provider, id, baseUrl: endpoint.baseUrl };
}

/** Asks again, showing the reason, for as long as `accept` throws a ConfigError. */
async function askUntilValid<T>(
  talk: Talk,
  question: OpenQuestion,
  accept: (answer: string) => Promise<T>,
): Promise<T | undefined> {
  for (let asked = question; ; ) {
    const answer = await talk.ask(asked);
    if (answer === undefined) return undefined;
    try {
      return await accept(answer[0] ?? "");
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      asked = { ...question, details: [...(question.details ?? []), "", error.message] };
    }
  }
}
