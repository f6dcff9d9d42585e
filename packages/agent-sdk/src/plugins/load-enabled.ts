import { mkdir } from "node:fs/promises";
import { messageOf } from "@haru/agent-core";
import { Ledger } from "@haru/agent-sessions";
import { activate } from "./activate.ts";
import { dataFolder, type PluginPlace } from "./layout.ts";
import type { LoadOptions, PluginFolders } from "./load.ts";
import { readOptions } from "./options.ts";
import { type Contents, readPlugin } from "./read-plugin.ts";
import { absolutePath } from "./sources.ts";
import { survey } from "./survey.ts";
import { plainLine } from "./text.ts";
import type { Plugin } from "./types.ts";

export async function loadEnabled(
  place: PluginPlace,
  { pluginDirs = [], bare, settingSources }: LoadOptions,
  folders: PluginFolders,
): Promise<{ plugins: Plugin[]; warnings: string[] }> {
  const plugins = new Map<string, Plugin>();
  const warnings: string[] = [];
  /** What is nobody's mistake, and so is said once. */
  const remarks: string[] = [];
  const fail = (what: string, why: unknown): void => {
    warnings.push(`The plugin ${what} is not loaded. ${messageOf(why)}`);
  };

  async function add(id: string, contents: Contents, isNew: boolean): Promise<void> {
    const first = plugins.get(contents.name);
    if (first) return void remarks.push(`The plugin ${first.id} is used in place of ${id}, which has the same name.`);
    const warn = (text: string): void => void warnings.push(`The plugin ${id}: ${text}`);
    const data = dataFolder(place.homes, id);
    const values = await readOptions(place, id, contents);
    await mkdir(data, { recursive: true, mode: 0o700 }).catch((error: unknown) => warn(messageOf(error)));
    plugins.set(contents.name, activate(contents, { id, cwd: place.cwd, data, values, warn }));
    if (!isNew) return;
    remarks.push(...contents.problems.map((problem) => `The plugin ${id}: ${problem}`));
    const unsupported = contents.unsupported.join(", ");
    if (unsupported) remarks.push(`The plugin ${id} loads without what haru does not support: ${unsupported}.`);
  }

  for (const folder of pluginDirs) {
    const reading = folders.get(folder) ?? readPlugin(absolutePath(folder, place));
    folders.set(folder, reading);
    await reading
      .then((contents) => add(`${contents.name}@inline`, contents, true))
      .catch((error: unknown) => fail(folder, error));
  }
  if (!bare) {
    const switches = place.configuration.settings.enabledPlugins ?? {};
    // Without the user's settings there is no telling what they have turned off.
    const hasDefaults = settingSources?.includes("user") ?? true;
    const installed = await survey(place, (text) => warnings.push(text), "enabled");
    for (const { id, owner, contents, failure } of installed.filter(({ isEnabled }) => isEnabled)) {
      if (!hasDefaults && switches[id] !== true) continue;
      // What haru installed was described then.
      if (contents) await add(id, contents, owner !== "haru").catch((error: unknown) => fail(id, error));
      else fail(id, failure);
    }
    for (const [id, setting] of Object.entries(switches)) {
      if (setting !== true || installed.some((plugin) => plugin.id === id)) continue;
      remarks.push(`The plugin ${id} is enabled but not installed. Run /plugin install ${id}.`);
    }
  }
  const said = [...warnings, ...(await unsaid(remarks, place.homes.haruHome))];
  return { plugins: [...plugins.values()], warnings: said.map(plainLine) };
}

/** If the ledger cannot be used, the worst that follows is the same remark again. */
async function unsaid(remarks: string[], haruHome: string): Promise<string[]> {
  const ledger = new Ledger(haruHome, "warned.json", "/");
  const fresh: string[] = [];
  for (const remark of remarks) if (!(await ledger.has(remark).catch(() => false))) fresh.push(remark);
  await ledger.add(fresh).catch(() => {});
  return fresh;
}
