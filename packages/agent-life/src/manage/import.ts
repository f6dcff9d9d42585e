import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { ConfigError, isJsonObject, kindAt } from "@haru/agent-sdk";
import * as z from "zod";
import { MANIFEST_NAME } from "../programs/read-program.ts";
import { ABOUT, unpack } from "./archive.ts";
import { type Files, filesOf, filtered, isData, snapshot, staysBehind } from "./files.ts";
import { install } from "./install.ts";
import type { SkillsHome } from "./installed.ts";
import { builtInNamed, findInstalled, manifestIn, memoryFile, skillsFolder, usersOf } from "./installed.ts";
import { describeNeeds } from "./needs.ts";
import { placedIn, readPortable, takenFrom } from "./portable.ts";
import { inspectFiles } from "./validate.ts";

interface Parcel {
  files: Files;
  shared: Files;
  /** The text of its namespace's file. */
  memory?: string;
  /** The packages and secrets that were not taken. */
  left?: string[];
}

/** Installs the skill in an archive or a folder, and gives the lines that say what it needs. No code of it runs. */
export async function importSkill(
  home: SkillsHome,
  source: string,
  { replaces }: { replaces: boolean },
): Promise<string[]> {
  if (!existsSync(source)) throw new ConfigError(`${source} does not exist.`);
  const {
    files,
    shared,
    memory,
    left = [],
  } = await (kindAt(source) === "folder" ? fromFolder(source, home) : fromArchive(source));
  const code = filtered(files, (path) => !isData(path));
  const { reading, problems } = await inspectFiles(code, home);
  if (!reading || problems.length > 0) throw new ConfigError(["Not imported:", ...problems].join("\n"));
  const {
    id,
    memory: { namespace },
  } = reading.manifest;

  const installed = await findInstalled(home, id);
  const { fresh, differing } = await compareShared(home, shared);
  const conflicts = [
    ...(installed ? [`the skill ${id}`] : (await builtInNamed(home, id)) ? [`the built-in skill ${id}`] : []),
    ...[...differing.keys()].map((path) => `_shared/${path}`),
  ];
  if (conflicts.length > 0 && !replaces) {
    throw new ConfigError(`Not imported: it would replace ${conflicts.join(", ")}. To do that, add --replace.`);
  }

  const others = placedIn("skills/_shared", new Map([...fresh, ...differing]));
  const stored = memoryFile(home, namespace);
  const isMemoryFree = !existsSync(stored) && (await usersOf(home, namespace, installed?.folder)).length === 0;
  const withMemory = memory !== undefined && isMemoryFree ? filesOf({ [relative(home.haruHome, stored)]: memory }) : [];
  const hasData = existsSync(join(installed?.folder ?? join(skillsFolder(home), id), "data"));
  const needs = await describeNeeds(home, reading, code, installed?.folder);
  const folder = await install(home, {
    id,
    files,
    replaces: installed && (await snapshot(installed.folder)).files,
    others: new Map([...others, ...withMemory]),
  });

  const packages = ["package.json", "requirements.txt", "pyproject.toml"].find((name) => files.has(name));
  const lines = [
    `Imported ${id} to ${folder}.`,
    ...needs.map((line) => `  ${line}`),
    conflicts.length > 0 && `Replaced ${conflicts.join(", ")}.`,
    hasData && files.size > code.size && "The data that was here is kept, and the imported data is not used.",
    memory !== undefined && !isMemoryFree && `The memory ${namespace} is in use here, and is left as it is.`,
    left.length > 0 && `Left out: ${left.join(", ")}`,
    packages && `Its packages are not installed: see ${join(folder, packages)}.`,
  ];
  return lines.flatMap((line) => line || []);
}

async function fromFolder(folder: string, { env }: SkillsHome): Promise<Parcel> {
  if (!(await manifestIn(folder))) throw new ConfigError(`${folder} has no skill.yaml. Name one skill's own folder.`);
  const { files, shared, links, rest } = await readPortable(folder, true, env);
  if (links.length > 0) {
    throw new ConfigError(`Not imported: a link may lead only to a file of the skill, unlike ${links.join(", ")}.`);
  }
  return { files, shared, left: rest.filter(staysBehind) };
}

async function fromArchive(file: string): Promise<Parcel> {
  const all = await unpack(file);
  const folders = [...all.keys()].filter((path) => MANIFEST_NAME.test(basename(path))).map(dirname);
  const outermost = folders.filter((each) => !folders.some((other) => each.startsWith(`${other}/`)));
  const [folder, ...more] = folders.includes(".") ? ["."] : outermost;
  if (folder === undefined) throw new ConfigError(`${file} holds no skill.yaml.`);
  if (more.length > 0) throw new ConfigError(`${file} holds several skills. Unpack it, and import each folder.`);
  if (folder === ".") return { files: all, shared: new Map() };
  const shared = takenFrom(join(dirname(folder), "_shared"), all);
  return { files: takenFrom(folder, all), shared, memory: memoryIn(all.get(ABOUT)?.bytes, file) };
}

function memoryIn(about: Buffer | undefined, file: string): string | undefined {
  if (!about) return undefined;
  try {
    const { memory } = z.object({ version: z.literal(1), memory: z.string().optional() }).parse(JSON.parse(`${about}`));
    if (memory === undefined || isJsonObject(JSON.parse(memory))) return memory;
  } catch {
    // Said below.
  }
  throw new ConfigError(`${ABOUT} in ${file} is damaged, or a later haru wrote it.`);
}

async function compareShared(home: SkillsHome, shared: Files): Promise<{ fresh: Files; differing: Files }> {
  const [fresh, differing]: [Files, Files] = [new Map(), new Map()];
  for (const [path, file] of shared) {
    const target = join(skillsFolder(home), "_shared", path);
    if (!existsSync(target)) fresh.set(path, file);
    else if (!file.bytes.equals(await readFile(target))) differing.set(path, file);
  }
  return { fresh, differing };
}
