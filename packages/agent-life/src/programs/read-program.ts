import { readdir, realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { ConfigError, isInside, type JsonObject, messageOf } from "@haru/agent-sdk";
import { parseYamlMap, readYamlText } from "../files/yaml.ts";
import type { Locale } from "../locale.ts";
import { type Reading, readManifest } from "./manifest.ts";
import type { Program } from "./types.ts";

export const MANIFEST_NAME = /^skill\.ya?ml$/i;

/** What each manifest said when it was last read, by its path. */
export type Parsed = Map<string, { text: string; value: JsonObject }>;

/** The skill in a folder, enabled or not. It throws with every problem, one to a line. */
export async function readProgram(folder: string, locale: Locale): Promise<Program> {
  const names = await readdir(folder).catch(() => []);
  const file = resolve(folder, names.find((name) => MANIFEST_NAME.test(name)) ?? "skill.yaml");
  return programOf(file, await readManifestFile(file, locale, new Map()));
}

export async function readManifestFile(file: string, locale: Locale, parsed: Parsed): Promise<Reading> {
  try {
    const text = await readYamlText(file);
    const known = parsed.get(file);
    const value = known?.text === text ? known.value : await parseYamlMap(text, "id and runtime");
    parsed.set(file, { text, value });
    return readManifest(value, locale);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new ConfigError(`${file}: ${isMissing ? "there is no such file" : messageOf(error)}`);
  }
}

export async function programOf(file: string, { manifest, problems }: Reading): Promise<Program> {
  const folder = resolve(file, "..");
  // With no runtime, the default entry is a guess.
  const isKnown = !problems.some((problem) => problem.startsWith("runtime:"));
  const problem = isKnown ? await entryProblem(folder, manifest.entry) : undefined;
  const all = problem ? [...problems, `entry: ${manifest.entry} ${problem}`] : problems;
  if (all.length > 0) throw new ConfigError(all.map((each) => `${file}: ${each}`).join("\n"));
  return { manifest, source: { folder }, dataFolder: join(folder, "data") };
}

async function entryProblem(folder: string, entry: string): Promise<string | undefined> {
  const [root, target] = await Promise.all([realpath(folder), realpath(resolve(folder, entry)).catch(() => undefined)]);
  if (!isInside(folder, resolve(folder, entry)) || (target && !isInside(root, target))) {
    return "leads out of the skill's folder";
  }
  if (!target || !(await stat(target)).isFile()) return "is not a file in the skill's folder";
  const place = relative(root, target).split(sep);
  const isUnhashed = place[0] === "data" || place.some((name) => NOT_CODE.test(name));
  return isUnhashed ? "lies in a folder that is not for code" : undefined;
}

/** What tools leave in a folder. With `data/`, it is all that a skill's hash leaves out. */
export const NOT_CODE = /^(__pycache__|\.git|\.DS_Store|\.(mypy|ruff|pytest)_cache)$/;
