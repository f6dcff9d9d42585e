import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { ConfigError, type Environment, type JsonObject, locateHomes } from "@haru/agent-sdk";
import { BUILT_INS, connectedBuiltIns } from "../builtin/index.ts";
import { connectHint, serviceOfSkill } from "../connections/skill-owner.ts";
import type { Home } from "../home.ts";
import type { Locale } from "../locale.ts";
import { localeAt } from "../locale.ts";
import { createListing } from "../programs/listing.ts";
import type { Reading } from "../programs/manifest.ts";
import { MANIFEST_NAME, readManifestFile } from "../programs/read-program.ts";
import type { BuiltIn } from "../programs/types.ts";
import { SKILLS as SCHEDULE_SKILLS } from "../schedules/skills.ts";

/** Where skills are kept, and for whom. */
export interface SkillsHome extends Home {
  locale: Locale;
}

/** A skill's folder, whether it works, is broken or is switched off. */
export interface Installed {
  id: string;
  folder: string;
  /** Absent if its manifest cannot be read at all. */
  reading?: Reading;
}

export interface ListedSkill {
  id: string;
  name: string;
  description: string;
  runtime: string;
  source: "user" | "built-in";
  path?: string;
  enabled: boolean;
  side_effect: boolean;
  input_schema: JsonObject;
}

export async function openHome(env: Environment): Promise<SkillsHome> {
  const { haruHome } = locateHomes(env);
  return { haruHome, env, locale: await localeAt({ haruHome, env }) };
}

export function skillsFolder({ haruHome }: SkillsHome): string {
  return join(haruHome, "skills");
}

export function memoryFile({ haruHome }: SkillsHome, namespace: string): string {
  return join(haruHome, "memory", "skill-memory", `${namespace}.json`);
}

/** A service's skills count once it is connected. Until then, their ids are free. */
export async function builtInNamed({ haruHome }: SkillsHome, id: string): Promise<BuiltIn | undefined> {
  return [...BUILT_INS, ...SCHEDULE_SKILLS, ...(await connectedBuiltIns(haruHome))].find(
    ({ manifest }) => manifest.id === id,
  );
}

/** A new skill must not take an id that connecting a service would take back. */
export async function isReserved(home: SkillsHome, id: string): Promise<boolean> {
  return Boolean((await builtInNamed(home, id)) ?? (await serviceOfSkill(id)));
}

export async function manifestIn(folder: string): Promise<string | undefined> {
  const name = (await readdir(folder).catch(() => [])).find((each) => MANIFEST_NAME.test(each));
  return name && join(folder, name);
}

export async function installedSkills(home: SkillsHome): Promise<Installed[]> {
  const names = await readdir(skillsFolder(home)).catch(() => []);
  const skills: Installed[] = [];
  for (const name of names.filter((each) => !/^(\.|_shared$|node_modules$)/.test(each)).sort()) {
    const folder = join(skillsFolder(home), name);
    const file = await manifestIn(folder);
    if (!file) continue;
    const reading = await readManifestFile(file, home.locale, new Map()).catch(() => undefined);
    skills.push({ id: reading?.manifest.id || name, folder, reading });
  }
  return skills;
}

export async function findInstalled(home: SkillsHome, id: string): Promise<Installed | undefined> {
  const named = (await installedSkills(home)).filter((skill) => skill.id === id);
  const enabled = named.filter(({ reading }) => reading?.isEnabled);
  const rivals = enabled.length > 0 ? enabled : named;
  return rivals.find(({ folder }) => basename(folder) === id) ?? rivals[0];
}

export async function requireInstalled(home: SkillsHome, id: string): Promise<Installed> {
  const skill = await findInstalled(home, id);
  if (skill) return skill;
  if (await builtInNamed(home, id)) throw new ConfigError(`${id} is built into haru, and has no folder.`);
  throw await noSuchSkill(home, id);
}

export async function noSuchSkill({ haruHome }: SkillsHome, id: string): Promise<Error> {
  return new ConfigError((await connectHint(haruHome, id)) ?? `There is no program skill ${id}. See haru skill list.`);
}

/** The folder that an id or a path names. An installed skill's id comes first. */
export async function locate(home: SkillsHome, cwd: string, name: string): Promise<string> {
  const path = resolve(cwd, name);
  if (name.includes("/") || (existsSync(path) && !(await findInstalled(home, name)))) {
    return MANIFEST_NAME.test(basename(path)) ? resolve(path, "..") : path;
  }
  return (await requireInstalled(home, name)).folder;
}

/** The ids of the skills outside `folder` that use a memory namespace. */
export async function usersOf(home: SkillsHome, namespace: string, folder: string | undefined): Promise<string[]> {
  const others = (await installedSkills(home)).filter((skill) => skill.folder !== folder);
  // Some disks take names in another case for the same file.
  const isSame = (name: string): boolean => name.toLowerCase() === namespace.toLowerCase();
  return others.filter(({ id, reading }) => isSame(reading?.manifest.memory.namespace ?? id)).map(({ id }) => id);
}

export async function listSkills(home: SkillsHome, warn: (text: string) => void): Promise<ListedSkill[]> {
  const working = await createListing(home.haruHome, warn, SCHEDULE_SKILLS).list(home.locale);
  const off = (await installedSkills(home)).flatMap(({ folder, reading }) =>
    reading && !reading.isEnabled ? { manifest: reading.manifest, source: { folder }, enabled: false } : [],
  );
  return [...working.map((program) => ({ ...program, enabled: true })), ...off].map(
    ({ manifest, source, enabled }) => ({
      id: manifest.id,
      name: manifest.name,
      description: manifest.description,
      runtime: manifest.runtime,
      ...("folder" in source ? { source: "user", path: source.folder } : { source: "built-in" }),
      enabled,
      side_effect: manifest.hasSideEffect,
      input_schema: manifest.inputSchema,
    }),
  );
}
