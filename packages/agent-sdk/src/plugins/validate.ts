import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { messageOf } from "@haru/agent-core";
import { parseHooks } from "@haru/agent-sessions";
import { readDefinition } from "../skills/read-definition.ts";
import { byPlainKey } from "../skills/skill.ts";
import { activate } from "./activate.ts";
import { isFolder, readObject } from "./files.ts";
import { folderOf, readCatalogueAt, usableEntries } from "./marketplaces.ts";
import { markdownOf, programsOf } from "./programs.ts";
import { MANIFEST, NPM_PACKAGES, readPlugin } from "./read-plugin.ts";
import { type Entry, manifestSchema } from "./schemas.ts";
import { CATALOGUE } from "./sources.ts";

export interface Findings {
  errors: string[];
  warnings: string[];
}

/** Checks a plugin, or a marketplace and the plugins in its folder. `path` is the folder or its JSON file. */
export async function validate(path: string): Promise<Findings> {
  const findings: Findings = { errors: [], warnings: [] };
  const isManifest = basename(path) === "plugin.json";
  try {
    if (!existsSync(path)) throw new Error(`${path} does not exist.`);
    if (isManifest && !path.endsWith(`/${MANIFEST}`)) throw new Error(`A manifest must be at ${MANIFEST}.`);
    if (isManifest) await checkPlugin(findings, dirname(dirname(path)));
    else if (!isFolder(path) || existsSync(join(path, CATALOGUE))) await checkMarketplace(findings, path);
    else await checkPlugin(findings, path);
  } catch (error) {
    findings.errors.push(messageOf(error));
  }
  return findings;
}

async function checkMarketplace(findings: Findings, path: string): Promise<void> {
  const catalogue = await readCatalogueAt(path);
  if (!catalogue.hasOwner) findings.warnings.push("The marketplace names no owner.");
  if (catalogue.plugins.length === 0) findings.warnings.push("The marketplace lists no plugins.");
  for (const entry of usableEntries(catalogue, (text) => findings.errors.push(text))) {
    const { name, source } = entry;
    const own: Findings = { errors: [], warnings: [] };
    try {
      if (typeof source === "string") await checkPlugin(own, folderOf(catalogue, source), entry);
      else if (Object.keys(source).length === 1) own.warnings.push(`haru does not support ${source.source} sources.`);
    } catch (error) {
      own.errors.push(messageOf(error));
    }
    for (const kind of ["errors", "warnings"] as const) findings[kind].push(...own[kind].map((t) => `${name}: ${t}`));
  }
}

async function checkPlugin({ errors, warnings }: Findings, folder: string, entry?: Entry): Promise<void> {
  const contents = await readPlugin(folder, entry);
  const { root, about } = contents;
  const unsupported = contents.unsupported.filter((part) => part !== NPM_PACKAGES);
  const hasManifest = existsSync(join(root, MANIFEST));
  const files = Object.values(await markdownOf(contents)).flat();
  errors.push(...contents.problems);
  if (unsupported.length > 0) warnings.push(`haru does not support: ${unsupported.join(", ")}.`);
  else if (files.length === 0 && (await programsOf(contents)).length === 0) {
    (hasManifest || entry ? warnings : errors).push("It has no skills, commands, agents, hooks or servers.");
  }
  if (entry?.version && entry.version !== about.version) {
    warnings.push(`The entry says version ${entry.version}, but the manifest's ${about.version} counts.`);
  }
  for (const key of hasManifest ? Object.keys(await readObject(join(root, MANIFEST))) : []) {
    const isKnown = Object.hasOwn(manifestSchema.shape, key) || ["$schema", "repository", "metadata"].includes(key);
    if (!isKnown) warnings.push(`The manifest's key ${key} is ignored.`);
  }
  for (const file of files) {
    try {
      const { hooks } = byPlainKey((await readDefinition(file)).data);
      if (hooks) await parseHooks(hooks, "its front matter");
    } catch (error) {
      errors.push(`${relative(root, file)}: ${messageOf(error)}`);
    }
  }
  const values = new Map(Object.keys(about.userConfig ?? {}).map((key) => [key, key]));
  activate(contents, { id: about.name, cwd: root, data: root, values, warn: (text) => errors.push(text) });
}
