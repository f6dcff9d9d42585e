import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Homes, listSessions, realOrSame } from "@haru/agent-sdk";
import { namesIn } from "../files/disk.ts";
import { mainWorktree, projectFolder, projectsFolder } from "../memory/layout.ts";

const SEARCH_DEPTH = 4;

/** The repository of each folder in `project-memory`, and the folders whose repository is not to be found. */
export async function repositoriesWithMemory({ haruHome, userHome }: Homes): Promise<[string[], unknown: string[]]> {
  const wanted = new Set(namesIn(projectsFolder(haruHome)).filter((name) => !name.startsWith(".")));
  const found: string[] = [];
  const consider = (root: string): void => {
    if (wanted.delete(basename(projectFolder(haruHome, root)))) found.push(root);
  };
  const sessions = wanted.size > 0 ? await listSessions({ haruHome }) : [];
  for (const cwd of new Set(sessions.flatMap(({ cwd }) => cwd || []))) {
    for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder)) consider(mainWorktree(folder));
  }
  // Memory outlasts the sessions that wrote it.
  let level = [realOrSame(userHome)];
  for (let depth = 0; depth < SEARCH_DEPTH && wanted.size > 0; depth++) {
    level = level.flatMap(foldersIn);
    for (const folder of level) consider(folder);
  }
  return [found, [...wanted]];
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$|Library$)/.test(entry.name))
      .map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}
