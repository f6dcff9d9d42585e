import { counted } from "@haru/agent-core";
import type { CommandResult } from "../commands/command.ts";
import { askOptions, givenOptions } from "./ask-options.ts";
import type { PluginContext } from "./context.ts";
import { Report, tryEach } from "./failures.ts";
import { update } from "./install.ts";
import { findInstalled, installedNamed } from "./installed.ts";
import { splitId } from "./layout.ts";
import { refresh } from "./marketplace-actions.ts";
import { findOffer, howToAdd, listOffers, marketplaceNamed } from "./offers.ts";
import { readOptions, saveOptions } from "./options.ts";
import { absolutePath, describeSource } from "./sources.ts";
import { survey } from "./survey.ts";
import { plainLine } from "./text.ts";
import { validate } from "./validate.ts";
import { detailsOf, jsonOutput, linesOutput, scopeOf, stateOf, tableOutput } from "./views.ts";

export async function listInstalled(context: PluginContext, isJson: boolean): Promise<CommandResult> {
  const plugins = await survey(context, context.warn);
  if (isJson) {
    return jsonOutput(
      plugins.map(({ id, owner, isEnabled: enabled, failure, record }) => {
        const { version, scope = "user", projectPath, installPath, installedAt, lastUpdated, gitCommitSha } = record;
        const history = { installedAt, lastUpdated, gitCommitSha };
        return { id, version, scope, projectPath, enabled, owner, installPath, ...history, error: failure };
      }),
    );
  }
  if (plugins.length === 0) {
    return linesOutput([`No plugins are installed. ${context.command} list --available shows what there is.`]);
  }
  return tableOutput(
    plugins.map((plugin) => {
      const about = plainLine(plugin.failure ?? plugin.contents?.about.description ?? "");
      return [plugin.id, plugin.record.version ?? "", stateOf(plugin), scopeOf(plugin), about];
    }),
  );
}

export async function listAvailable(context: PluginContext, isJson: boolean): Promise<CommandResult> {
  const installed = new Set((await survey(context, context.warn)).map(({ id }) => id));
  const offers = (await listOffers(context)).map(({ id, marketplace, entry }) => {
    const { name, description, version, category } = entry;
    const source = describeSource(entry.source);
    return {
      id,
      name,
      marketplace: marketplace.name,
      description,
      version,
      category,
      source,
      installed: installed.has(id),
    };
  });
  if (isJson) return jsonOutput(offers);
  if (offers.length === 0) return linesOutput([`No marketplace lists any plugin. ${howToAdd(context)}`]);
  return tableOutput(
    offers.map((each) => [each.id, each.installed ? "installed" : "", plainLine(each.description ?? "")]),
  );
}

export async function showDetails(context: PluginContext, typed: string): Promise<CommandResult> {
  const plugin = await findInstalled(context, typed);
  const offer = plugin
    ? (await listOffers(context)).find(({ id }) => id === plugin.id)
    : await findOffer(context, typed);
  return tableOutput([["Plugin", plugin?.id ?? offer?.id ?? typed], ...(await detailsOf(offer, plugin))]);
}

/** Updates one plugin, or all that haru installed, after fetching their marketplaces again. */
export async function updatePlugins(
  context: PluginContext,
  typed: string | undefined,
  isAgreed: boolean,
): Promise<CommandResult> {
  const plugins = typed
    ? [await installedNamed(context, typed)]
    : (await survey(context, context.warn)).filter(({ owner }) => owner === "haru");
  if (plugins.length === 0) return linesOutput(["haru has installed no plugins."]);
  const refreshed = new Map<string, Promise<unknown>>();
  const lines = await tryEach(context, plugins, async (plugin) => {
    const { id, owner } = plugin;
    if (owner === "claude") {
      throw new Error(`Claude Code installed ${id}. Update it there, or run ${context.command} install ${id}.`);
    }
    const marketplace = await marketplaceNamed(context, splitId(id).marketplace ?? "");
    if (!refreshed.has(marketplace.name)) refreshed.set(marketplace.name, refresh(context, marketplace));
    await refreshed.get(marketplace.name);
    return update(context, plugin, isAgreed);
  });
  return linesOutput(lines);
}

/** Saves `KEY=VALUE` words. With none, asks for each option, and then shows them all. */
export async function configurePlugin(context: PluginContext, typed: string, pairs: string[]): Promise<CommandResult> {
  const { id, contents, failure } = await installedNamed(context, typed);
  if (!contents) throw new Error(failure);
  const options = Object.entries(contents.about.userConfig ?? {});
  if (options.length === 0) throw new Error(`${id} has no options.`);
  const current = await readOptions(context, id, contents);
  const keys = options.map(([key]) => key);
  const changed =
    pairs.length > 0 ? givenOptions(context, contents, pairs) : await askOptions(context, contents, keys, current);
  await saveOptions(context.homes.haruHome, id, contents, changed);
  await context.reload();
  return tableOutput(
    options.map(([key, { sensitive, description = "" }]) => {
      const value = changed.get(key) ?? current.get(key);
      return [key, value === undefined ? "not set" : sensitive ? "set" : String(value), plainLine(description)];
    }),
  );
}

export async function validatePath(context: PluginContext, typed: string, isStrict: boolean): Promise<CommandResult> {
  const path = absolutePath(typed, context);
  const { errors, warnings } = await validate(path);
  const lines = [...errors.map((text) => `error: ${text}`), ...warnings.map((text) => `warning: ${text}`)];
  if (errors.length === 0 && !(isStrict && warnings.length > 0)) return linesOutput([`${typed} is valid.`, ...lines]);
  throw new Report([
    `${typed} has ${counted(errors.length, "error")} and ${counted(warnings.length, "warning")}.`,
    ...lines,
  ]);
}
