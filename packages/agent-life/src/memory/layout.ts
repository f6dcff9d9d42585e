import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Homes, isInside, kindAt, realOrSame, type Settings } from "@haru/agent-sdk";
import { namesIn } from "../files/disk.ts";

export const PROFILE = "profile.md";
export const ANSWERS = "answers.md";
export const PROJECT_FILE = "MEMORY.md";
export const FOLDERS: readonly string[] = ["daily", "topics", "notes"];
/** How many characters of the profile a session is given. */
export const PROFILE_LENGTH = 4000;

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_CLAUDE_NAME = 200;

export function personalFolder(haruHome: string): string {
  return join(haruHome, "memory");
}

/** It lies outside the personal folder, so that a search of one never finds the other. */
export function projectsFolder(haruHome: string): string {
  return join(haruHome, "project-memory");
}

/** The repository that counts as work. A home folder kept in git for its dotfiles does not. */
export function workRepository({ userHome }: Homes, repository: string | undefined): string | undefined {
  return repository !== undefined && !isInside(realOrSame(repository), realOrSame(userHome)) ? repository : undefined;
}

/** Whether the profile and the diary belong where the user is working. */
export function isPersonalPlace(homes: Homes, repository: string | undefined, settings: Settings): boolean {
  return settings.memory?.inRepositories === true || workRepository(homes, repository) === undefined;
}

/** haru's folder for a repository, then Claude Code's, which is only read. Neither need exist. */
export function projectFolders(homes: Homes, repository: string): [own: string, claude: string] {
  const root = mainWorktree(realOrSame(repository));
  return [projectFolder(homes.haruHome, root), join(claudeProject(homes.claudeHome, root), "memory")];
}

/** `root` is a main worktree, with no link on the way. */
export function projectFolder(haruHome: string, root: string): string {
  const name = [...basename(root).replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")].slice(0, 40).join("");
  return join(projectsFolder(haruHome), `${name}-${hash("sha256", root).slice(0, 12)}`);
}

/** What a search reads. Skill histories are in scope everywhere. */
export function scopeFor(
  homes: Homes,
  repository: string | undefined,
  { personal }: { personal: boolean },
): { folders: string[]; histories: boolean } {
  const work = workRepository(homes, repository);
  const project = work === undefined ? [] : projectFolders(homes, work);
  return { folders: [...(personal ? [personalFolder(homes.haruHome)] : []), ...project], histories: true };
}

function claudeProject(claudeHome: string, root: string): string {
  const [projects, name] = [join(claudeHome, "projects"), root.replace(/[^a-zA-Z0-9]/g, "-")];
  if (name.length <= LONGEST_CLAUDE_NAME) return join(projects, name);
  const [only, second] = namesIn(projects).filter((other) => other.startsWith(name.slice(0, LONGEST_CLAUDE_NAME)));
  return join(projects, only && !second ? only : name.slice(0, LONGEST_CLAUDE_NAME));
}

export function mainWorktree(root: string): string {
  const marker = join(root, ".git");
  if (kindAt(marker) !== "file") return root;
  const pathIn = (file: string): string =>
    realOrSame(resolve(dirname(file), readFileSync(file, "utf8").replace("gitdir:", "").trim()));
  try {
    const gitFolder = pathIn(marker);
    // Without git's link back, any download could claim another repository's memory.
    if (pathIn(join(gitFolder, "gitdir")) !== marker) return root;
    const common = dirname(dirname(gitFolder));
    return basename(common) === ".git" ? dirname(common) : common;
  } catch {
    // A submodule has no such link, and is a project of its own.
    return root;
  }
}
