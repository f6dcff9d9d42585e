import {
  type Environment,
  loadModelConfig,
  loadSettings,
  locateHomes,
  modelName,
  storeKey,
  updateSettings,
} from "@haru/agent-sdk";
import { render, useInput } from "ink";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { printable } from "../../terminal-text.ts";
import { type Asker, converse, type Selection } from "./dialogue.ts";
import { findServers, placesToLook } from "./find-servers.ts";
import { Menu, TextField } from "./questions.tsx";

/** Asks for a model and saves it, with its key or address, so that the next start needs nothing. */
export async function runSetup(env: Environment): Promise<{ model: string } | "demo" | "cancelled"> {
  const { haruHome } = locateHomes(env);
  const config = await loadModelConfig({ env, haruHome, settings: await loadSettings(haruHome) });
  const servers = await findServers(placesToLook(config));

  const outcome = await onScreen((ask) => converse(ask, config, servers));
  if (typeof outcome === "string") return outcome;

  await save(haruHome, outcome);
  const model = modelName(outcome);
  process.stdout.write(printable(`Saved ${model} in ${haruHome}.\nTo change it, run \`haru setup\`.\n`));
  return { model };
}

async function save(haruHome: string, { provider, id, key, baseUrl }: Selection): Promise<void> {
  if (key) await storeKey(haruHome, provider, key);
  await updateSettings(haruHome, (settings) => ({
    ...settings,
    model: modelName({ provider, id }),
    ...(baseUrl && {
      providers: { ...settings.providers, [provider]: { ...settings.providers?.[provider], baseUrl } },
    }),
  }));
}

/** Shows one question at a time, and leaves the terminal as it was. Ctrl+C cancels. */
async function onScreen<T>(talk: (ask: Asker) => Promise<T>): Promise<T | "cancelled"> {
  const app = render(<KeepRawMode />, { interactive: true, maxFps: 240 });
  const exited = app.waitUntilExit();
  let asked = 0;
  const show = (question: ReactElement): void =>
    app.rerender(
      <KeepRawMode>
        <Fragment key={asked++}>{question}</Fragment>
      </KeepRawMode>,
    );
  const ask: Asker = {
    choose: (question) => new Promise((answer) => show(<Menu {...question} onAnswer={answer} />)),
    text: (question) => new Promise((answer) => show(<TextField {...question} onAnswer={answer} />)),
  };
  try {
    return await Promise.race([talk(ask), exited.then(() => "cancelled" as const)]);
  } finally {
    app.rerender(null);
    app.unmount();
    await exited;
  }
}

/** Between two questions the terminal would otherwise echo what is typed, which may be a key. */
function KeepRawMode({ children }: { children?: ReactNode }): ReactNode {
  useInput(() => {});
  return children;
}
