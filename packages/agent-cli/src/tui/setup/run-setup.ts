import {
  type Environment,
  findServers,
  loadModelConfig,
  loadSettings,
  locateHomes,
  modelName,
  placesToLook,
  printable,
  storeKey,
  updateSettings,
  withAddress,
} from "@haru/agent-sdk";
import { DialogScreen } from "../dialog/dialog-screen.tsx";
import { Appearance } from "../screen/appearance.ts";
import { needsPaintedCaret } from "../terminal/modes.ts";
import { type Branch, chooseProvider, type Selection, type Talk } from "./dialogue.ts";

const DEMO: Branch<"demo"> = {
  label: "Watch the demo",
  hint: "a scripted bug fix; needs no key",
  follow: async () => "demo",
};

/** Asks for a model and saves it, with its key or address, so that the next start needs nothing. */
export async function runSetup(env: Environment): Promise<{ model: string } | "demo" | "cancelled"> {
  const { haruHome } = locateHomes(env);
  const settings = await loadSettings(haruHome);
  const config = await loadModelConfig({ env, haruHome, settings });
  const servers = await findServers(placesToLook(config));
  const appearance = new Appearance(env);
  await appearance.follow(settings);
  const { theme, say } = appearance;

  const screen = new DialogScreen({ theme, say, paintsCaret: needsPaintedCaret(env) });
  const { dialogs, cancelled } = screen;
  const talk: Talk = {
    choose: (question) => dialogs.choose(question, cancelled, true),
    ask: (question) => dialogs.ask(question, cancelled, true),
  };
  const outcome = await screen.during(
    chooseProvider(talk, "Welcome to haru. Choose a model.", config, servers, [DEMO]),
  );
  if (outcome === undefined || outcome === "demo") return outcome ?? "cancelled";

  await save(haruHome, outcome);
  const model = modelName(outcome);
  const lines = [`Saved ${model} in ${haruHome}.`, "To change it, run `haru setup`."];
  process.stdout.write(printable(`${lines.map((line) => say(line)).join("\n")}\n`));
  return { model };
}

async function save(haruHome: string, { provider, id, key, baseUrl }: Selection): Promise<void> {
  if (key) await storeKey(haruHome, provider, key);
  await updateSettings(haruHome, (settings) => {
    const chosen = { ...settings, model: modelName({ provider, id }) };
    return baseUrl ? withAddress(chosen, provider, baseUrl) : chosen;
  });
}
