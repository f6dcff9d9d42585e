import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isInside, type JsonObject } from "@haru/agent-core";
import { kindAt, readJsonFile } from "@haru/agent-sessions";
import * as z from "zod";

export const MAX_JSON_MIB = 16;

/** The real path of what a plugin or marketplace names, if it exists. Throws if it leads out of `root`, a real path. */
export function locate(root: string, path: string): string | undefined {
  const written = resolve(root, path.replaceAll("\\", "/"));
  const real = existsSync(written) ? realpathSync(written) : undefined;
  if (!isInside(root, real ?? written)) throw new Error(`The path ${path} leads out of its folder.`);
  return real;
}

export function isFolder(path: string): boolean {
  return kindAt(path) === "folder";
}

/** A folder's entries, less those that lead out of `root`. */
export function childrenOf(folder: string, root: string): string[] {
  if (!isFolder(folder)) return [];
  const paths = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
  return paths.filter((path) => existsSync(path) && isInside(root, realpathSync(path)));
}

export function skillFileIn(folder: string, root: string): string | undefined {
  const usual = join(folder, "SKILL.md");
  if (existsSync(usual)) return isInside(root, realpathSync(usual)) ? usual : undefined;
  return childrenOf(folder, root).find((path) => /\/skill\.md$/i.test(path));
}

export async function readObject(path: string): Promise<JsonObject> {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
  if (stats.size > MAX_JSON_MIB * 2 ** 20) throw new Error(`${path} is larger than ${MAX_JSON_MIB} MiB.`);
  const schema = z.looseObject({}) as z.ZodType<JsonObject>;
  return readJsonFile({ path, empty: {}, schema: async () => schema });
}
