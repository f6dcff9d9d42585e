import { readdir } from "node:fs/promises";
import { resolve } from "node:path";
import { expandHome, listFiles } from "@haru/agent-sdk";
import { type Candidate, candidateOf } from "./ranking.ts";

const MAX_PATHS = 300_000;
/** As many as can be ranked between two keys. */
const SLICE = 2_000;
/** No mention can spell these. */
const UNSPEAKABLE = /["\p{Cc}\u202a-\u202e\u2066-\u2069]/u;

/** The project's files and folders that git does not ignore, in slices. A folder ends in `/`. */
export async function* projectPaths(cwd: string, home: string, signal: AbortSignal): AsyncGenerator<Candidate[]> {
  const folders = new Set<string>();
  let slice: Candidate[] = [];
  let count = 0;
  for await (const paths of listFiles(cwd, home, signal)) {
    for (const path of paths.filter((path) => !UNSPEAKABLE.test(path))) {
      slice.push(candidateOf({ name: path }));
      for (let folder = parentOf(path); folder && !folders.has(folder); folder = parentOf(folder)) {
        folders.add(folder);
        slice.push(candidateOf({ name: folder }));
      }
      if (slice.length < SLICE) continue;
      yield slice;
      count += slice.length;
      if (count >= MAX_PATHS) return;
      slice = [];
    }
  }
  yield slice;
}

/** Whether the query leads away from the index, as `~/`, `../`, `./` and `/` do. */
export function isExplicitPath(query: string): boolean {
  return /^(?:~|\.\.?)?\//.test(query);
}

/** What is in the folder that a query has spelt out, wherever that is and whether or not git ignores it. */
export async function pathsBeside(query: string, cwd: string, home: string): Promise<Candidate[]> {
  const folder = query.slice(0, query.lastIndexOf("/") + 1);
  if (!folder) return [];
  const path = resolve(cwd, expandHome(folder, home));
  const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
  return entries
    .filter(({ name }) => !UNSPEAKABLE.test(name))
    .slice(0, 10 * SLICE)
    .map((entry) => candidateOf({ name: folder + entry.name + (entry.isDirectory() ? "/" : "") }));
}

function parentOf(path: string): string {
  return path.length > 1 ? path.slice(0, path.lastIndexOf("/", path.length - 2) + 1) : "";
}
