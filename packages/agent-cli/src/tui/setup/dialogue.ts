import {
  ConfigError,
  catalogueFacts,
  checkKey,
  findKey,
  HOSTED_PROVIDERS,
  type HostedProvider,
  type ModelConfig,
} from "@haru/agent-sdk";
import { type FoundServer, findServers, placeAt } from "./find-servers.ts";
import type { MenuQuestion, Option, TextQuestion } from "./questions.tsx";

/** Each answer is undefined when the user goes back. */
export interface Asker {
  choose<T>(question: MenuQuestion<T>): Promise<T | undefined>;
  text(question: TextQuestion): Promise<string | undefined>;
}

/** What there is to save. */
export interface Selection {
  provider: string;
  id: string;
  key?: string;
  baseUrl?: string;
}

type Branch = () => Promise<Selection | "demo" | undefined>;

export async function converse(
  ask: Asker,
  config: ModelConfig,
  servers: FoundServer[],
): Promise<Selection | "demo" | "cancelled"> {
  const options: Option<Branch>[] = [
    ...HOSTED_PROVIDERS.map((provider) => ({
      label: provider.label,
      detail: describeHosted(provider, config),
      value: () => askKey(ask, provider, config),
    })),
    ...servers.map((server) => ({
      label: server.label,
      detail: `running at ${new URL(server.endpoint.baseUrl).host}, ${countModels(server.models)}`,
      value: () => askModel(ask, server),
    })),
    {
      label: servers.length > 0 ? "Another server" : "A local server",
      detail: servers.length > 0 ? "enter its address" : "none found (Ollama, llama.cpp, LM Studio); enter an address",
      value: () => askAddress(ask),
    },
    { label: "Watch the demo", detail: "a scripted bug fix; needs no key", value: async () => "demo" },
  ];
  const notes = [
    "Prices are US dollars per million tokens.",
    "A chat subscription (Claude, ChatGPT, Gemini) is not an API key.",
  ];
  for (;;) {
    const branch = await ask.choose({ title: "Welcome to haru. Choose a model.", options, notes, escape: "quit" });
    if (!branch) return "cancelled";
    const outcome = await branch();
    if (outcome) return outcome;
  }
}

function describeHosted({ name, roles }: HostedProvider, config: ModelConfig): string {
  const { price } = catalogueFacts(name, roles.sonnet);
  const cost = price ? `$${price.input.toFixed(2)} in, $${price.output.toFixed(2)} out` : "price unknown";
  return `${roles.sonnet.padEnd(28)} ${cost.padEnd(20)}${findKey(name, config) ? "  has a key" : ""}`;
}

function countModels(models: string[]): string {
  return models.length === 1 ? "1 model" : `${models.length} models`;
}

async function askKey(ask: Asker, provider: HostedProvider, config: ModelConfig): Promise<Selection | undefined> {
  const selection = { provider: provider.name, id: provider.roles.sonnet };
  const present = findKey(provider.name, config);
  // A key in the environment would win over any that is stored now.
  if (present && present.source !== config.stored?.source) return selection;

  const notes = [
    `Create one at ${provider.keysPage}`,
    "It is billed by use, apart from any chat subscription.",
    present ? "Enter alone keeps the stored key." : "It is stored in a file that only you can read.",
  ];
  return askUntilValid(ask, { title: `Paste your ${provider.label} API key.`, notes, masked: true }, async (key) => {
    if (key) return { ...selection, key: checkKey({ value: key, source: "your input" }) };
    if (present) return selection;
    throw new ConfigError("Paste a key, or press Esc to go back.");
  });
}

async function askAddress(ask: Asker): Promise<Selection | undefined> {
  const notes = ["Any Chat Completions server will do, such as localhost:8000 or http://10.0.0.5:11434/v1."];
  const question = { title: "Where is the server?", notes, masked: false };
  const server = await askUntilValid(ask, question, async (address) => {
    const place = placeAt(address);
    const [found] = await findServers([place]);
    if (found) return found;
    throw new ConfigError(`No list of models came from ${place.endpoint.baseUrl}/models. Is the server running?`);
  });
  return server && askModel(ask, server);
}

async function askModel(
  ask: Asker,
  { provider, label, endpoint, models }: FoundServer,
): Promise<Selection | undefined> {
  const options: Option<string | undefined>[] = [...new Set(models)].map((id) => ({ label: id, value: id }));
  const id = await ask.choose({
    title:
      models.length > 0 ? `${label}: choose a model.` : `${label} has no chat model. Load one, then start haru again.`,
    options: models.length > 0 ? options : [{ label: "Back", value: undefined }],
    notes: ["haru needs a model that can call tools, and works best with a window of 32,000 tokens or more."],
    escape: "back",
  });
  return id === undefined ? undefined : { provider, id, baseUrl: endpoint.baseUrl };
}

/** Asks again, showing the reason, for as long as `accept` throws a ConfigError. */
async function askUntilValid<T>(
  ask: Asker,
  question: TextQuestion,
  accept: (answer: string) => Promise<T>,
): Promise<T | undefined> {
  let problem: string | undefined;
  for (;;) {
    const answer = await ask.text({ ...question, problem });
    if (answer === undefined) return undefined;
    try {
      return await accept(answer);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      problem = error.message;
    }
  }
}
