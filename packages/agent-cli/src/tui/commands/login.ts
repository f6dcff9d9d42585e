import {
  type CommandContext,
  type CommandResult,
  findKey,
  findServers,
  HOSTED_PROVIDERS,
  hostedProvider,
  loadModelConfig,
  modelName,
  placesToLook,
  storeKey,
  switchModel,
  withAddress,
} from "@haru/agent-sdk";
import { askKey, chooseProvider, type Talk } from "../setup/dialogue.ts";

export async function login(args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, host, choose, ask, signal } = context;
  const named = hostedProvider(args.toLowerCase());
  // What was typed is not repeated, since it may be a key.
  if (args && !named)
    throw new Error(
      `/login takes one of ${HOSTED_PROVIDERS.map(({ name }) => name).join(", ")}, and then asks for the key.`,
    );
  if (!choose || !ask) throw new Error("/login needs somebody to ask.");
  const talk: Talk = { choose: (question) => choose(question, signal), ask: (question) => ask(question, signal) };
  const { haruHome } = host.setup.homes;
  const config = await loadModelConfig({
    env: host.options.env,
    haruHome,
    settings: host.setup.configuration.settings,
  });
  const selection = named
    ? await askKey(talk, named, config)
    : await chooseProvider<never>(talk, "Use which provider?", config, await findServers(placesToLook(config)));
  if (!selection) return { text: "Nothing was changed." };

  const { provider, key, baseUrl } = selection;
  if (key) await storeKey(haruHome, provider, key);
  if (baseUrl) await host.saveSettings((settings) => withAddress(settings, provider, baseUrl));
  const { info } = agent.models.current;
  const isNewKeyOnly = !baseUrl && info.provider === provider;
  const model = await switchModel(modelName(isNewKeyOnly ? info : selection), context);
  const source = key ? undefined : findKey(provider, config)?.source;
  const lines = [key && "Stored the key.", source && `The key comes from ${source}.`, `The model is now ${model}.`];
  return { text: lines.filter(Boolean).join("\n") };
}
