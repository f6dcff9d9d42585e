import { existsSync } from "node:fs";
import { messageOf } from "@haru/agent-core";
import { spelledOut } from "@haru/agent-sessions";
import { askOptions, givenOptions } from "./ask-options.ts";
import { commit, isAt, prune } from "./cache.ts";
import type { PluginContext } from "./context.ts";
import { Report } from "./failures.ts";
import { type Candidate, fetchPlugin } from "./fetch-plugin.ts";
import { findInstalled, placementOf, saveSwitch } from "./installed.ts";
import { splitId } from "./layout.ts";
import { addNodeModules } from "./node-modules.ts";
import { findOffer, type Offer } from "./offers.ts";
import { missingOptions, readOptions, saveOptions } from "./options.ts";
import { changedCode, programsOf } from "./programs.ts";
import { NPM_PACKAGES } from "./read-plugin.ts";
import { findCopies, readInstallations, type Scope } from "./records.ts";
import { Stage } from "./staging.ts";
import type { Surveyed } from "./survey.ts";

const MAX_FILES_SHOWN = 20;

export interface InstallChoices {
  scope?: Scope;
  isAgreed?: boolean;
  /** `KEY=VALUE` words. */
  config?: string[];
}

/** Gives the lines to show. */
export async function install(context: PluginContext, offer: Offer, choices: InstallChoices): Promise<string[]> {
  const { scope = "user", isAgreed = false, config = [] } = choices;
  const { haruHome } = context.homes;
  const { id } = offer;
  const placement = placementOf(context, scope);
  const earlier = (await readInstallations(haruHome)).get(id)?.find((record) => isAt(record, placement));
  if (earlier && existsSync(earlier.installPath)) {
    if (config.length > 0) throw new Error(`${id} is installed already. Use ${context.command} configure ${id}.`);
    return [`${id} is installed already. ${context.command} update ${id} fetches it again.`];
  }

  return withCandidate(context, offer, async (candidate) => {
    const { contents } = candidate;
    const given = givenOptions(context, contents, config);
    const programs = await programsOf(contents);
    if (!isAgreed) await agree(context, `Install ${id}? It runs these with your rights:`, id, programs);
    const known = new Map([...(await readOptions(context, id, contents)), ...given]);
    const asked = await askOptions(context, contents, missingOptions(contents, known), known);

    const finished = await withPackages(context, candidate);
    context.signal.throwIfAborted();
    await saveOptions(haruHome, id, contents, new Map([...given, ...asked]));
    await commit(haruHome, offer, finished, [placement]);
    if (contents.about.defaultEnabled !== false) await saveSwitch(context, id, scope, true);
    await prune(haruHome);
    await context.reload();

    const isOn = (await findInstalled(context, id))?.isEnabled;
    const missing = missingOptions(contents, new Map([...known, ...asked])).join(", ");
    return [
      `Installed ${id} ${candidate.version}.`,
      ...(isAgreed ? programs : []),
      ...(await remarksOn(context, offer, finished)),
      ...(missing ? [`It needs a value for ${missing}. Run ${context.command} configure ${id}.`] : []),
      ...(isOn ? [] : [`It is off until you run ${context.command} enable ${id}.`]),
    ];
  });
}

/** Installs what the plugin's marketplace lists now, if that differs. Gives the lines to show. */
export async function update(context: PluginContext, plugin: Surveyed, isAgreed: boolean): Promise<string[]> {
  const { id, record, contents: old } = plugin;
  const offer = await findOffer(context, id);
  if (offer.id !== id) throw new Error(`${id} is now ${offer.id}. Install that, and uninstall this one.`);

  return withCandidate(context, offer, async (candidate) => {
    if (old && candidate.digest === record.digest) return [`${id} is up to date.`];
    const { contents, files, version } = candidate;
    const programs = await programsOf(contents);
    const before = old ? await programsOf(old) : [];
    const changed = old ? await changedCode([...files.keys()], contents.root, old.root, programs) : [];
    const more = changed.length - MAX_FILES_SHOWN;
    const items = [
      ...programs.map((line) => (before.includes(line) ? line : `new ${line}`)),
      ...before.filter((line) => !programs.includes(line)).map((line) => `no longer ${line}`),
      ...changed.slice(0, MAX_FILES_SHOWN).map((name) => `changed file: ${spelledOut(name)}`),
      ...(more > 0 ? [`changed files besides: ${more}`] : []),
    ];
    const isDifferent = programs.join("\n") !== before.join("\n") || (programs.length > 0 && changed.length > 0);
    if (isDifferent && !isAgreed) await agree(context, `Update ${id}? What it runs has changed:`, id, items);

    const finished = await withPackages(context, candidate);
    context.signal.throwIfAborted();
    await commit(context.homes.haruHome, offer, finished, [record]);
    await prune(context.homes.haruHome);
    await context.reload();
    return [
      version === record.version ? `Updated ${id} ${version}.` : `Updated ${id} from ${record.version} to ${version}.`,
      ...(isDifferent && isAgreed ? items : []),
      ...(await remarksOn(context, offer, finished)),
    ];
  });
}

function withCandidate<T>(context: PluginContext, offer: Offer, use: (candidate: Candidate) => Promise<T>): Promise<T> {
  return Stage.use(context, async (stage) => {
    const candidate = await fetchPlugin(stage, offer).catch((error: unknown) => {
      throw new Error(`Cannot install ${offer.id}. ${messageOf(stage.signal.aborted ? stage.signal.reason : error)}`);
    });
    return use(candidate);
  });
}

/** A plugin may be of use without its packages, so it is installed anyway, under a digest that makes an update try again. */
async function withPackages(context: PluginContext, candidate: Candidate): Promise<Candidate> {
  const { contents, digest } = candidate;
  if (!contents.unsupported.includes(NPM_PACKAGES)) return candidate;
  const rest = { ...contents, unsupported: contents.unsupported.filter((part) => part !== NPM_PACKAGES) };
  try {
    await addNodeModules(context, contents.root);
    return { ...candidate, contents: rest };
  } catch (error) {
    const problems = [...contents.problems, `Its npm packages are not installed. ${messageOf(error)}`];
    return { ...candidate, contents: { ...rest, problems }, digest: `${digest}-incomplete` };
  }
}

async function agree({ choose, signal }: PluginContext, title: string, id: string, items: string[]): Promise<void> {
  if (items.length === 0) return;
  if (!choose) throw new Report([`${id} would run these with your rights. Pass -y to agree:`, ...items]);
  const answer = await choose({ title, details: items, options: [{ label: "No" }, { label: "Yes" }] }, signal);
  if (answer !== 1) throw new Error(`Nothing was changed for ${id}.`);
}

async function remarksOn(context: PluginContext, offer: Offer, { contents, dropped }: Candidate): Promise<string[]> {
  const installed = (await findCopies(context, () => {})).map(({ id }) => splitId(id).name);
  const needed = (contents.about.dependencies ?? [])
    .map((each) => (typeof each === "string" ? splitId(each) : each))
    .filter(({ name }) => !installed.includes(name))
    .map(({ name, marketplace = offer.marketplace.name }) => `${name}@${marketplace}`);
  const unsupported = contents.unsupported.join(", ");
  return [
    ...contents.problems,
    ...(unsupported ? [`It loads without what haru does not support: ${unsupported}.`] : []),
    ...(dropped.length > 0 ? [`Links that lead out of it or nowhere were left out: ${dropped.join(", ")}.`] : []),
    ...needed.map((id) => `It needs another plugin. Run ${context.command} install ${id}.`),
  ];
}
