import { execFile } from "node:child_process";
import { appendFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { ConfigError, type Environment, messageOf } from "@haru/agent-core";
import type { ZodType } from "zod";
import type { ConfigurationOptions } from "./configuration-types.ts";
import { updateJsonFile } from "./json-file.ts";
import { checkProjectFile, type FileValues, realFolder } from "./layers.ts";
import { GUARD_KEYS } from "./settings.ts";

const NAME = "settings.local.json";
// The star also covers the temporary file of a save that was killed.
const IGNORE_FILE = `/${NAME}*\n/.gitignore\n`;
const EXCLUDE_LINE = `**/.haru/${NAME}*`;

/** Makes a place for the folder's local settings that git ignores, and returns that file's path. */
export async function prepareLocalFile(
  folder: string,
  options: Pick<ConfigurationOptions, "homes" | "env">,
): Promise<string> {
  const path = join(folder, ".haru", NAME);
  if (folder !== realFolder(options.homes.userHome)) {
    await checkProjectFile(join(folder, ".haru", ".gitignore"), folder);
    await checkProjectFile(path, folder);
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await keepOutOfGit(folder, options.env);
  } catch (error) {
    throw new ConfigError(`Cannot save ${path}: ${messageOf(error)}`);
  }
  return path;
}

/** Adds allow rules to the folder's local settings, and returns that file's path. */
export function addAllowRules(texts: string[], folder: string, options: ConfigurationOptions): Promise<string> {
  return updateProjectFile("local", folder, options, (values) => {
    const allow = [...new Set([...(values.permissions?.allow ?? []), ...texts])];
    return { ...values, permissions: { ...values.permissions, allow } };
  });
}

/** Changes the folder's shared or local settings, and returns that file's path. */
export async function updateProjectFile(
  scope: "project" | "local",
  folder: string,
  options: ConfigurationOptions,
  change: (values: FileValues) => FileValues,
): Promise<string> {
  const path = scope === "local" ? await prepareLocalFile(folder, options) : join(folder, ".haru", "settings.json");
  if (folder !== realFolder(options.homes.userHome)) await checkProjectFile(path, folder);
  await updateJsonFile<FileValues>(
    {
      path,
      empty: {},
      singleKeys: GUARD_KEYS,
      schema: async () => (await import("./schemas.ts")).settingsSchema as ZodType<FileValues>,
      lock: join(options.homes.haruHome, "settings.lock"),
    },
    change,
  );
  return path;
}

/** An ignore file that ignores itself works even before `git init`. One that is there already may be tracked. */
async function keepOutOfGit(folder: string, env: Environment): Promise<void> {
  const ignoreFile = join(folder, ".haru", ".gitignore");
  try {
    return await writeFile(ignoreFile, IGNORE_FILE, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  if ((await readFile(ignoreFile, "utf8")) === IGNORE_FILE) return;

  const asked = promisify(execFile)("git", ["rev-parse", "--git-path", "info/exclude"], { cwd: folder, env });
  const answer = await asked.catch(() => undefined);
  if (!answer) return;
  const excludeFile = resolve(folder, answer.stdout.trimEnd());
  if ((await readFile(excludeFile, "utf8").catch(() => "")).includes(EXCLUDE_LINE)) return;
  await mkdir(dirname(excludeFile), { recursive: true });
  await appendFile(excludeFile, `\n${EXCLUDE_LINE}\n`);
}
