import { rm } from "node:fs/promises";
import { counted } from "@haru/agent-core";
import { updateJsonFile } from "@haru/agent-sessions";
import type { CommandResult } from "../commands/command.ts";
import type { PluginContext } from "./context.ts";
import { tryEach } from "./failures.ts";
import { fetchMarketplace } from "./fetch-marketplace.ts";
import { remove } from "./installed.ts";
import { pluginsPath, splitId } from "./layout.ts";
import { findMarketplaces, type Marketplace, readCatalogue, usableEntries } from "./marketplaces.ts";
import { catalogueOrWarning, howToAdd, marketplaceNamed } from "./offers.ts";
import { without } from "./options.ts";
import { knownFile, readInstallations } from "./records.ts";
import { describeSource, parseSource } from "./sources.ts";
import { withStore } from "./store-lock.ts";
import { jsonOutput, linesOutput, tableOutput } from "./views.ts";

const OWNERS = { haru: "haru", claude: "Claude Code", settings: "settings" };

export async function addMarketplace(context: PluginContext, typed: string): Promise<CommandResult> {
  const marketplace = await fetchMarketplace(context, parseSource(typed, context));
  return linesOutput([`Added the marketplace ${marketplace.name}, with ${await sizeOf(context, marketplace)}.`]);
}

export async function listMarketplaces(context: PluginContext, isJson: boolean): Promise<CommandResult> {
  const listed = [];
  for (const marketplace of await findMarketplaces(context, context.warn)) {
    const { name, source, owner, location: installLocation, lastUpdated } = marketplace;
    const plugins = (await catalogueOrWarning(context, marketplace))?.plugins.length;
    listed.push({ name, source: describeSource(source), owner, installLocation, lastUpdated, plugins });
  }
  if (isJson) return jsonOutput(listed);
  if (listed.length === 0) return linesOutput([`There is no marketplace yet. ${howToAdd(context)}`]);
  const size = (plugins?: number): string => (plugins === undefined ? "not fetched" : counted(plugins, "plugin"));
  return tableOutput(listed.map(({ name, plugins, owner, source }) => [name, size(plugins), OWNERS[owner], source]));
}

/** Fetches the lists again. What is installed stays as it is. One of Claude Code's is fetched only if it is named. */
export async function updateMarketplaces(context: PluginContext, name?: string): Promise<CommandResult> {
  const chosen = name
    ? [await marketplaceNamed(context, name)]
    : (await findMarketplaces(context, context.warn)).filter(({ owner }) => owner !== "claude");
  if (chosen.length === 0) return linesOutput([`haru has no marketplace of its own. ${howToAdd(context)}`]);
  const lines = await tryEach(context, chosen, async (marketplace) => {
    const size = await sizeOf(context, await refresh(context, marketplace));
    return [`Updated the marketplace ${marketplace.name}, with ${size}.`];
  });
  return linesOutput(lines);
}

export async function refresh(context: PluginContext, marketplace: Marketplace): Promise<Marketplace> {
  const { source, name } = marketplace;
  const isInPlace = source.source === "settings" || source.source === "file" || source.source === "directory";
  return isInPlace ? marketplace : fetchMarketplace(context, source, name);
}

export async function removeMarketplace(context: PluginContext, name: string): Promise<CommandResult> {
  const { haruHome } = context.homes;
  const { owner } = await marketplaceNamed(context, name);
  if (owner === "claude") throw new Error(`${name} is Claude Code's marketplace, and haru leaves its files alone.`);
  if (owner === "settings") throw new Error(`${name} is in your settings. Take it out of extraKnownMarketplaces.`);

  const plugins = [...(await readInstallations(haruHome))].filter(([id]) => splitId(id).marketplace === name);
  for (const [id, records] of plugins) await remove(context, id, records);
  await withStore(haruHome, async () => {
    await updateJsonFile(knownFile(haruHome), (known) => without(known, name));
    // Never the recorded location, which may be the user's own folder.
    await rm(pluginsPath(haruHome, "marketplaces", name), { recursive: true, force: true });
  });
  await context.reload();
  return linesOutput([`Removed the marketplace ${name}.`, ...plugins.map(([id]) => `Uninstalled ${id}.`)]);
}

async function sizeOf(context: PluginContext, marketplace: Marketplace): Promise<string> {
  const catalogue = await readCatalogue(marketplace);
  return counted(catalogue ? usableEntries(catalogue, context.warn).length : 0, "plugin");
}
