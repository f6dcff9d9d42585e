import { realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { type Settings, updateSettings } from "@haru/agent-sessions";
import { isAt, type Placement, prune, withdraw } from "./cache.ts";
import type { PluginContext } from "./context.ts";
import { dataFolder, splitId } from "./layout.ts";
import { forgetOptions, without } from "./options.ts";
import { findCopies, isForUser, readInstallations, type Scope } from "./records.ts";
import { type Surveyed, survey } from "./survey.ts";

/** The installed plugin that `name` or `name@marketplace` means, if any. */
export async function findInstalled(context: PluginContext, typed: string): Promise<Surveyed | undefined> {
  const found = (await survey(context, context.warn)).filter(({ id }) => id === typed || splitId(id).name === typed);
  if (found.length > 1) throw new Error(`Say which: ${found.map(({ id }) => id).join(", ")}.`);
  return found[0];
}

export async function installedNamed(context: PluginContext, typed: string): Promise<Surveyed> {
  const found = await findInstalled(context, typed);
  if (!found) throw new Error(`${typed} is not installed. ${context.command} list shows what is.`);
  return found;
}

export function placementOf({ cwd }: PluginContext, scope: Scope): Placement {
  return { scope, projectPath: scope === "user" ? undefined : realpathSync(cwd) };
}

/** Saves whether a plugin is on. Undefined takes its line out. */
export async function saveSwitch(
  context: PluginContext,
  id: string,
  scope: Scope,
  value: boolean | undefined,
): Promise<void> {
  const change = (settings: Settings): Settings => {
    const rest = settings.enabledPlugins;
    const all = value === undefined ? without(rest, id) : { ...rest, [id]: value };
    return { ...settings, enabledPlugins: Object.keys(all).length > 0 ? all : undefined };
  };
  if (scope === "user") return updateSettings(context.homes.haruHome, change);
  const agreed = value === undefined ? [] : [{ label: `enabledPlugins ${id}`, value }];
  await context.configuration.saveProjectSettings(scope, change, agreed);
}

export async function setEnabled(
  context: PluginContext,
  { id, record, isEnabled: wasEnabled }: Surveyed,
  isEnabled: boolean,
  scope: Scope = isForUser(record) ? "user" : "local",
): Promise<string> {
  // A project's `false` counts only against a `true`, so one that was on by default is first written down as on.
  const isByDefault = wasEnabled && context.configuration.settings.enabledPlugins?.[id] === undefined;
  if (isByDefault && !isEnabled && scope !== "user") await saveSwitch(context, id, "user", true);
  await saveSwitch(context, id, scope, isEnabled);
  await context.reload();
  if ((await installedNamed(context, id)).isEnabled === isEnabled)
    return `${isEnabled ? "Enabled" : "Disabled"} ${id}.`;
  const remedy = scope === "local" ? "" : " --scope local decides for this project.";
  throw new Error(`Saved, but a stronger settings file keeps ${id} ${isEnabled ? "off" : "on"}.${remedy}`);
}

export async function uninstall(
  context: PluginContext,
  { id, owner, record }: Surveyed,
  { scope, keepsData }: { scope?: Scope; keepsData?: boolean },
): Promise<string[]> {
  if (owner === "claude") {
    throw new Error(
      `Claude Code installed ${id}, and haru leaves its files alone. Use ${context.command} disable ${id}.`,
    );
  }
  const placement = scope ? placementOf(context, scope) : record;
  const records = (await readInstallations(context.homes.haruHome)).get(id) ?? [];
  if (!records.some((each) => isAt(each, placement))) throw new Error(`${id} is not installed in the ${scope} scope.`);
  await remove(context, id, [placement], keepsData);
  await context.reload();
  const left = await findInstalled(context, id);
  if (!left) return [`Uninstalled ${id}.`];
  const remark =
    left.owner === "claude" ? "Claude Code's copy is still there." : "It is still installed in another scope.";
  return [`Uninstalled ${id}.`, remark];
}

/** Takes away some of a plugin's installations, and with the last of them its data and options. */
export async function remove(
  context: PluginContext,
  id: string,
  placements: Placement[],
  keepsData = false,
): Promise<void> {
  const { homes, configuration } = context;
  await withdraw(homes.haruHome, id, placements);
  const here = (await findCopies(context, context.warn)).map((copy) => copy.id);
  const left = [...here, ...(await readInstallations(homes.haruHome)).keys()];

  const scopes = (["user", "project", "local"] as const).filter((scope) => {
    const file = `/.haru/${scope === "local" ? "settings.local.json" : "settings.json"}`;
    if (scope !== "user" && !configuration.files.includes(realpathSync(context.cwd) + file)) return false;
    const isOwn = placements.some((placement) => isAt(placement, placementOf(context, scope)));
    // The user's `false` goes on holding for a copy that is left.
    if (here.includes(id)) return isOwn && configuration.settings.enabledPlugins?.[id] !== false;
    return isOwn || scope === "local";
  });
  for (const scope of scopes) await saveSwitch(context, id, scope, undefined);
  if (!left.includes(id) && !keepsData) {
    const data = dataFolder(homes, id);
    // Ids that differ only in punctuation share a folder.
    if (!left.some((other) => dataFolder(homes, other) === data)) await rm(data, { recursive: true, force: true });
    await forgetOptions(context, id);
  }
  await prune(homes.haruHome);
}
