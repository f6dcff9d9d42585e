import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { kindAt, realOrSame } from "../paths.ts";
import { isGlob, namePattern, unescapeGlob } from "../wildcards.ts";
import type { Arg } from "./types.ts";

/** Stands for text that only running the command would give. No real word can hold it. */
export const COMPUTED = "\0";

const STREAMS = /^(-|\/dev\/(null|zero|u?random|stdin|stdout|stderr|fd\/[012]))$/;
const MAX_LISTED = 20_000;

export function isComputed({ value }: Arg): boolean {
  return value.includes(COMPUTED);
}

/** The path that the system would open. Unlike `resolve`, it follows a link before going up from it. */
export function locate(directory: string, path: string): string {
  return path
    .split("/")
    .reduce(
      (at, name) => (name === ".." ? dirname(realOrSame(at)) : join(at, name)),
      path.startsWith("/") ? "/" : directory,
    );
}

/** The files that words name, leaving out streams and what is computed. */
export function filesOf(args: Arg[], directory: string): string[] {
  return args
    .filter((arg) => arg.value !== "" && !isComputed(arg) && !STREAMS.test(arg.value))
    .map(({ value }) => locate(directory, value));
}

/** What bash would put in a glob's place, or undefined if that takes too long to find out. */
export function expandGlob(glob: string, directory: string): string[] | undefined {
  let found = [""];
  let listed = 0;
  for (const [index, name] of glob.split("/").entries()) {
    const folders = found.map((path) => (index === 0 ? "" : `${path}/`));
    if (!isGlob(name)) {
      found = folders.map((folder) => folder + unescapeGlob(name));
      continue;
    }
    const pattern = namePattern(name);
    found = [];
    for (const folder of folders) {
      const entries = namesIn(locate(directory, folder), /^\\?\./.test(name));
      listed += entries.length + 1;
      if (listed > MAX_LISTED) return undefined;
      found.push(...entries.filter((entry) => pattern.test(entry)).map((entry) => folder + entry));
    }
  }
  // A name that was listed is there, even if it is a link that leads nowhere.
  const existing = isGlob(glob.slice(glob.lastIndexOf("/") + 1))
    ? found
    : found.filter((path) => kindAt(locate(directory, path) + (path.endsWith("/") ? "/." : "")));
  return existing.length > 0 ? existing : [unescapeGlob(glob)];
}

function namesIn(folder: string, withHidden: boolean): string[] {
  try {
    const names = readdirSync(folder).sort();
    // Before bash 5.2, `.*` matches the parent folder too.
    return withHidden ? ["..", ...names] : names.filter((name) => !name.startsWith("."));
  } catch {
    return [];
  }
}
