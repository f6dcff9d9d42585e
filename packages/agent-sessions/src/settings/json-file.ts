import { mkdir, readFile, readlink, realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { ConfigError, decodeText, type Json, messageOf, objectOf } from "@haru/agent-core";
import type { ZodType } from "zod";
import { jsonLine, lostKey, repeatedKey } from "./json-line.ts";
import { withLock } from "./lock.ts";

export interface JsonFile<T> {
  path: string;
  /** What a missing or blank file means. */
  empty: T;
  /** Loaded only when there is something to check. It must not change or drop anything. */
  schema(): Promise<ZodType<T>>;
  /** Dotted paths that it is an error to write twice, or in another case. With these, a save refuses any repeat. */
  singleKeys?: readonly string[];
  /** By default a save keeps the file's mode. */
  mode?: number;
  /** The lock file that saves take. By default it lies beside the file. */
  lock?: string;
}

export async function readJsonFile<T>(file: JsonFile<T>): Promise<T> {
  return parseJsonFile(await readText(file.path), file);
}

/** No message quotes the file, which may hold keys. */
export async function parseJsonFile<T>(text: string, { path, empty, schema, singleKeys }: JsonFile<T>): Promise<T> {
  if (!text.trim()) return empty;

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new ConfigError(
      `${path}:${jsonLine(text)}: not valid JSON. Check the commas and quotes; comments are not allowed.`,
    );
  }
  const lost = singleKeys && lostKey(text, singleKeys);
  if (lost) throw new ConfigError(`${path}:${lost.line}: ${lost.problem}`);
  const issues = (await schema()).safeParse(value).error?.issues ?? [];
  const [issue] = issues;
  // The value as written, since zod's copy has its keys in another order.
  if (!issue) return value as T;
  const { version } = objectOf(value as Json);
  if (typeof version === "number" && version > 1 && issues.some((each) => each.path.join() === "version")) {
    const line = jsonLine(text, ["version"]);
    throw new ConfigError(`${path}:${line}: a newer haru saved it (format ${version}). Update haru to open it.`);
  }
  const where = issue.path.length > 0 ? `${issue.path.join(".")}: ` : "";
  throw new ConfigError(`${path}:${jsonLine(text, issue.path)}: ${where}${issue.message}`);
}

/**
 * Reads, changes and replaces the file in one step, so that no other process's save is lost. A broken file throws, and
 * so does a change that would break it.
 */
export async function updateJsonFile<T>(file: JsonFile<T>, change: (current: T) => T): Promise<void> {
  const lock = file.lock ?? join(dirname(file.path), "settings.lock");
  try {
    const { writeFile } = await import("atomically");
    await mkdir(dirname(lock), { recursive: true, mode: 0o700 });
    await withLock(lock, async () => {
      const text = await readText(file.path);
      const changed = change(await parseJsonFile(text, file));
      const repeated = file.singleKeys && repeatedKey(text);
      if (repeated) {
        throw new ConfigError(
          `Nothing was saved. ${file.path}:${repeated.line}: ${repeated.key} is written twice. Join the two.`,
        );
      }
      const issue = (await file.schema()).safeParse(changed).error?.issues[0];
      if (issue) throw new ConfigError(`Nothing was saved. ${issue.path.join(".")}: ${issue.message}`);
      await writeFile(await linkTarget(file.path), `${JSON.stringify(changed, null, 2)}\n`, { mode: file.mode });
    });
  } catch (error) {
    throw error instanceof ConfigError ? error : new ConfigError(`Cannot save ${file.path}: ${messageOf(error)}`);
  }
}

async function readText(path: string): Promise<string> {
  try {
    return await decodeText(await readFile(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw new ConfigError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** Unlike realpath, this also follows a link to a file that does not exist yet. */
async function linkTarget(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target ? linkTarget(resolve(await realpath(dirname(path)), target)) : path;
}
