import { ConfigError, counted } from "@haru/agent-core";
import type { CommandResult } from "../commands/command.ts";
import { prune } from "./cache.ts";
import type { PluginContext } from "./context.ts";
import { tryEach } from "./failures.ts";
import { install } from "./install.ts";
import { installedNamed, setEnabled, uninstall } from "./installed.ts";
import { addMarketplace, listMarketplaces, removeMarketplace, updateMarketplaces } from "./marketplace-actions.ts";
import { findOffer } from "./offers.ts";
import {
  configurePlugin,
  listAvailable,
  listInstalled,
  showDetails,
  updatePlugins,
  validatePath,
} from "./plugin-actions.ts";
import type { Scope } from "./records.ts";
import { survey } from "./survey.ts";
import { linesOutput } from "./views.ts";

export interface Flags {
  scope?: Scope;
  yes?: boolean;
  config?: string[];
  json?: boolean;
  available?: boolean;
  strict?: boolean;
  all?: boolean;
  "keep-data"?: boolean;
}

export interface Verb {
  /** The first is the one that help shows. */
  names: string[];
  /** `<one>`, `[optional]` and `...` say how many words it takes. */
  operands?: string;
  flags?: (keyof Flags)[];
  about: string;
  run(context: PluginContext, words: string[], flags: Flags): Promise<CommandResult>;
}

export const VERBS: Verb[] = [
  {
    names: ["install", "i", "add"],
    operands: "<plugin...>",
    flags: ["scope", "config", "yes"],
    about: "Install name or name@marketplace",
    run: (context, words, { scope, config, yes: isAgreed }) =>
      each(context, words, async (word) =>
        install(context, await findOffer(context, word), { scope, config, isAgreed }),
      ),
  },
  {
    names: ["uninstall", "remove", "rm"],
    operands: "<plugin...>",
    flags: ["scope", "keep-data", "yes"],
    about: "Remove a plugin, with its data and options",
    run: (context, words, { scope, "keep-data": keepsData }) =>
      each(context, words, async (word) =>
        uninstall(context, await installedNamed(context, word), { scope, keepsData }),
      ),
  },
  {
    names: ["enable"],
    operands: "<plugin...>",
    flags: ["scope"],
    about: "Turn a plugin on",
    run: (context, words, { scope }) => turn(context, words, true, scope),
  },
  {
    names: ["disable"],
    operands: "[plugin...]",
    flags: ["scope", "all"],
    about: "Turn a plugin off",
    async run(context, words, { scope, all = false }) {
      if (all === words.length > 0) throw new ConfigError("Name a plugin, or pass --all.");
      const enabled = all ? (await survey(context, context.warn)).filter(({ isEnabled }) => isEnabled) : [];
      if (all && enabled.length === 0) return linesOutput(["No plugin is enabled."]);
      return turn(context, [...words, ...enabled.map(({ id }) => id)], false, scope);
    },
  },
  {
    names: ["update"],
    operands: "[plugin]",
    flags: ["yes"],
    about: "Fetch one plugin again, or all",
    run: (context, [word], { yes = false }) => updatePlugins(context, word, yes),
  },
  {
    names: ["list", "ls"],
    flags: ["available", "json"],
    about: "List what is installed, or what the marketplaces offer",
    run: (context, _words, { available, json = false }) => (available ? listAvailable : listInstalled)(context, json),
  },
  {
    names: ["details", "info"],
    operands: "<plugin>",
    about: "Show what a plugin holds and runs",
    run: (context, [word = ""]) => showDetails(context, word),
  },
  {
    names: ["configure"],
    operands: "<plugin> [KEY=VALUE...]",
    about: "Set a plugin's options",
    run: (context, [word = "", ...pairs]) => configurePlugin(context, word, pairs),
  },
  {
    names: ["validate"],
    operands: "[path]",
    flags: ["strict"],
    about: "Check a plugin's or a marketplace's folder",
    run: (context, [path = "."], { strict = false }) => validatePath(context, path, strict),
  },
  {
    names: ["prune"],
    about: "Delete the copies that are no longer installed",
    run: async ({ homes }) => linesOutput([`Deleted ${counted(await prune(homes.haruHome, 0), "copy", "copies")}.`]),
  },
  {
    names: ["marketplace add"],
    operands: "<source>",
    about: "Add owner/repo[@ref], a git URL[#ref], a JSON URL or a path",
    run: (context, [source = ""]) => addMarketplace(context, source),
  },
  {
    names: ["marketplace list", "marketplace ls"],
    flags: ["json"],
    about: "List the marketplaces",
    run: (context, _words, { json = false }) => listMarketplaces(context, json),
  },
  {
    names: ["marketplace update"],
    operands: "[name]",
    about: "Fetch the lists again; installed plugins stay as they are",
    run: (context, [name]) => updateMarketplaces(context, name),
  },
  {
    names: ["marketplace remove", "marketplace rm"],
    operands: "<name>",
    about: "Remove a marketplace, and uninstall its plugins",
    run: (context, [name = ""]) => removeMarketplace(context, name),
  },
];

async function each(
  context: PluginContext,
  words: string[],
  work: (word: string) => Promise<string[]>,
): Promise<CommandResult> {
  return linesOutput(await tryEach(context, words, work));
}

function turn(context: PluginContext, words: string[], isOn: boolean, scope?: Scope): Promise<CommandResult> {
  return each(context, words, async (word) => [
    await setEnabled(context, await installedNamed(context, word), isOn, scope),
  ]);
}
