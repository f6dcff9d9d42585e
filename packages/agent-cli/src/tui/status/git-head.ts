import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";

export interface GitHead {
  /** The start of the commit's id when no branch is checked out. */
  branch?: string;
  /** The name of the linked worktree, if it is one. */
  worktree?: string;
}

const MAX_BYTES = 4_096;

/** Read from the files, since a git process is slow and runs what the repository's configuration names. */
export async function readGitHead(folder: string): Promise<GitHead> {
  const dotGit = join(folder, ".git");
  const link = /^gitdir: (.+)/.exec(await smallFile(dotGit))?.[1]?.trim();
  const gitDir = link ? resolve(folder, link) : dotGit;
  const head = await smallFile(join(gitDir, "HEAD"));
  if (!head) return link || dirname(folder) === folder ? {} : readGitHead(dirname(folder));
  // With reftables, HEAD names the impossible branch `.invalid`.
  const [, name, commit] = /^(?:ref: refs\/heads\/([^.].*)|([0-9a-f]{7})[0-9a-f]+)/.exec(head) ?? [];
  const isLinked = link && basename(dirname(gitDir)) === "worktrees";
  return { branch: name ?? commit, worktree: isLinked ? basename(gitDir) : undefined };
}

async function smallFile(path: string): Promise<string> {
  try {
    const stats = await stat(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? await readFile(path, "utf8") : "";
  } catch {
    return "";
  }
}
