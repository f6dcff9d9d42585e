import type { Chooser } from "@haru/agent-core";
import type { CommandResult } from "../commands/command.ts";
import type { PluginContext } from "./context.ts";
import { install } from "./install.ts";
import { setEnabled, uninstall } from "./installed.ts";
import { splitId } from "./layout.ts";
import { addMarketplace } from "./marketplace-actions.ts";
import { howToAdd, listOffers, type Offer } from "./offers.ts";
import { configurePlugin, updatePlugins } from "./plugin-actions.ts";
import { type Surveyed, survey } from "./survey.ts";
import { plainLine } from "./text.ts";
import { detailsOf, linesOutput, stateOf } from "./views.ts";

interface Row {
  id: string;
  offer?: Offer;
  plugin?: Surveyed;
}

interface Action {
  label: string;
  hint?: string;
  run(): Promise<CommandResult>;
}

/** Lists every plugin, the installed ones first, until the user has done something with one or backs out. */
export async function browse(context: PluginContext, choose: Chooser): Promise<CommandResult> {
  const { signal, ask } = context;
  const rows = new Map<string, Row>();
  for (const plugin of await survey(context, context.warn)) rows.set(plugin.id, { id: plugin.id, plugin });
  for (const offer of await listOffers(context)) rows.set(offer.id, { ...rows.get(offer.id), id: offer.id, offer });
  const listed = [...rows.values()];
  if (listed.length === 0 && !ask) return linesOutput([`There is no marketplace yet. ${howToAdd(context)}`]);
  const isFromOne = new Set(listed.map(({ id }) => splitId(id).marketplace)).size === 1;
  const options = [...listed.map((row) => optionOf(row, isFromOne)), ...(ask ? [{ label: "Add a marketplace" }] : [])];

  for (;;) {
    const index = await choose({ title: "Plugins", options }, signal);
    if (index === undefined) return { text: "" };
    const row = listed[index];
    if (row) {
      const actions = actionsFor(context, row);
      const details = (await detailsOf(row.offer, row.plugin)).map(([label, text]) => `${label}: ${text}`);
      const choices = [...actions.map(({ label, hint }) => ({ label, hint })), { label: "Back" }];
      const action = actions[(await choose({ title: plainLine(row.id), details, options: choices }, signal)) ?? -1];
      if (action) return action.run();
    } else {
      const details = ["Give owner/repo, a git URL, the URL of a JSON file, or a path."];
      const [typed] = (await ask?.({ title: "Add a marketplace", details, options: [] }, signal)) ?? [];
      if (!typed?.trim()) continue;
      const added = await addMarketplace(context, typed.trim());
      const next = await browse(context, choose);
      return next.text ? next : added;
    }
  }
}

function optionOf({ id, offer, plugin }: Row, isShort: boolean): { label: string; hint: string; isQuoted: true } {
  const description = offer?.entry.description ?? plugin?.contents?.about.description;
  const hint = [plugin && stateOf(plugin), description].filter(Boolean).join(" · ");
  return {
    label: plainLine(`${plugin ? "✓ " : ""}${isShort ? splitId(id).name : id}`),
    hint: plainLine(hint),
    isQuoted: true,
  };
}

function actionsFor(context: PluginContext, { id, offer, plugin }: Row): Action[] {
  if (!plugin) {
    if (!offer) return [];
    const installing = (scope: "user" | "project" | "local") => async () =>
      linesOutput(await install(context, offer, { scope }));
    return [
      { label: "Install", hint: "for you, in every project", run: installing("user") },
      { label: "Install for this project", hint: "in .haru/settings.json", run: installing("project") },
      { label: "Install for you in this project", hint: "in .haru/settings.local.json", run: installing("local") },
    ];
  }
  const { isEnabled, owner, contents } = plugin;
  const toggle = async (): Promise<CommandResult> => linesOutput([await setEnabled(context, plugin, !isEnabled)]);
  const actions: Action[] = [{ label: isEnabled ? "Disable" : "Enable", run: toggle }];
  if (context.ask && Object.keys(contents?.about.userConfig ?? {}).length > 0) {
    actions.push({ label: "Configure", run: () => configurePlugin(context, id, []) });
  }
  if (owner === "haru") {
    actions.push({ label: "Update", run: () => updatePlugins(context, id, false) });
    const run = async (): Promise<CommandResult> => linesOutput(await uninstall(context, plugin, {}));
    actions.push({ label: "Uninstall", hint: "with its data and options", run });
  }
  return actions;
}
