import {
  catalogueFacts,
  catalogueIds,
  EFFORTS,
  findKey,
  HOSTED_PROVIDERS,
  type ModelFacts,
  modelName,
} from "@haru/agent-core";
import { firstOfEach } from "../first-of-each.ts";
import type { Host } from "../host.ts";
import { modelConfigOf } from "../models.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { configuredPlaces, findServers, placesToLook, withAddress } from "./find-servers.ts";
import { saveSetting, settingOf } from "./save-setting.ts";
import { switchModel } from "./switch-model.ts";
import { UNCHANGED } from "./wording.ts";

interface Offer {
  label: string;
  hint?: string;
  /** A server that was found at one of the usual ports, and so is not in the settings yet. */
  server?: { provider: string; baseUrl: string };
}

const EFFORT_HINTS = {
  auto: "the model's own default",
  low: "quickest and cheapest",
  medium: "everyday work",
  high: "harder problems",
  xhigh: "long, hard tasks",
  max: "slowest and costliest",
};

export async function model(args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, host, choose, signal } = context;
  const present = modelName(agent.models.current.info);
  if (args) return { text: `The model is now ${await switchModel(args, context)}.` };
  if (!choose) return { text: `The model is ${present}.` };

  host.emit({ type: "progress", text: "Looking for models" });
  const found = await offers(host);
  const options: Offer[] = found.some(({ label }) => label === present) ? found : [{ label: present }, ...found];
  const current = options.findIndex(({ label }) => label === present);
  const chosen = options[(await choose({ title: "Go on with which model?", options, current }, signal)) ?? -1];
  if (!chosen) return { text: `The model is still ${present}.` };
  const { server } = chosen;
  if (server) await host.saveSettings((settings) => withAddress(settings, server.provider, server.baseUrl));
  const name = chosen.label === present ? present : await switchModel(chosen.label, context);

  const keeping = [{ label: "For this session" }, { label: "As my default", hint: "new sessions start with it too" }];
  const isDefault = settingOf("model", host) === name;
  if (isDefault || (await choose({ title: `Keep ${name} for how long?`, options: keeping }, signal)) !== 1) {
    return { text: `The model is now ${name}.` };
  }
  return { text: await saveSetting("model", name, `The model is now ${name}, and is your default.`, host) };
}

export async function effort(args: string, { agent, host, choose, signal }: CommandContext): Promise<CommandResult> {
  const present = agent.models.effort ?? "auto";
  if (!args && !choose) return { text: `The effort is ${present}.` };
  const options = Object.entries(EFFORT_HINTS).map(([label, hint]) => ({ label, hint }));
  const question = {
    title: "How hard should the model think?",
    options,
    current: ["auto", ...EFFORTS].indexOf(present),
  };
  const chosen = args.toLowerCase() || options[(await choose?.(question, signal)) ?? -1]?.label;
  if (!chosen) return UNCHANGED;
  if (!Object.hasOwn(EFFORT_HINTS, chosen)) throw new Error(`The effort is one of auto, ${EFFORTS.join(", ")}.`);
  agent.models.effort = EFFORTS.find((known) => known === chosen);
  host.emit({ type: "changed" });
  return { text: `The effort is now ${chosen}.` };
}

async function offers(host: Host): Promise<Offer[]> {
  const { providers = {} } = host.options;
  const { settings } = host.setup.configuration;
  const config = await modelConfigOf(host);
  const hosted = HOSTED_PROVIDERS.filter(({ name }) => findKey(name, config)).flatMap(({ name: provider }) =>
    catalogueIds(provider).map((id) => ({
      label: modelName({ provider, id }),
      hint: describe(catalogueFacts(provider, id)),
    })),
  );
  const places = new Map(
    [...configuredPlaces(config), ...placesToLook(config)].map((place) => [place.provider, place]),
  );
  const local = (await findServers([...places.values()])).flatMap(({ provider, endpoint: { baseUrl }, models }) => {
    const isKnown = ["ollama", "local"].includes(provider) || settings.providers?.[provider]?.baseUrl;
    const server = isKnown ? undefined : { provider, baseUrl };
    return models.map((id) => ({ label: modelName({ provider, id }), hint: `at ${new URL(baseUrl).host}`, server }));
  });
  const supplied = Object.entries(providers).flatMap(([provider, { models }]) =>
    models.map((id) => ({ label: modelName({ provider, id }) })),
  );
  const own = Object.keys(settings.models ?? {}).map((label) => ({ label, hint: "in your settings" }));
  return firstOfEach([...supplied, ...hosted, ...local, ...own], ({ label }) => label);
}

function describe({ price }: ModelFacts): string | undefined {
  return price && `$${price.input.toFixed(2)} in, $${price.output.toFixed(2)} out`;
}
