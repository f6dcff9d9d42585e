import { dirname, relative } from "node:path";
import { isInside } from "@haru/agent-core";
import type { Homes } from "../settings/homes.ts";
import { realOrSame, realTarget } from "./paths.ts";
import { isProtected } from "./protected-paths.ts";
import { looksSecret } from "./secrets.ts";

export interface Folders {
  project: string;
  /** Further working directories. */
  directories: string[];
  homes: Homes;
  /** This session's saved tool output, which the model may read back. */
  outputDir: string;
}

/** Says what kind of place a path is. Each folder is known both as it was given and by where it leads. */
export class Territory {
  readonly project: string;
  readonly userHome: string;
  readonly #working: string[];
  #output: string[];
  #haru: string[];
  #claude: string[];
  #resolving: Promise<void> | undefined;

  constructor({ project, directories, homes, outputDir }: Folders) {
    this.project = project;
    this.userHome = homes.userHome;
    this.#working = [...new Set([project, ...directories].flatMap((folder) => [folder, realOrSame(folder)]))];
    this.#output = [outputDir];
    this.#haru = [homes.haruHome];
    this.#claude = [homes.claudeHome];
  }

  /** Finds where haru's own folders lead, which may not exist yet. */
  resolve(): Promise<void> {
    const both = async (given: string[]): Promise<string[]> => [
      ...new Set([...given, ...(await Promise.all(given.map((folder) => realTarget(folder))))]),
    ];
    this.#resolving ??= Promise.all([both(this.#output), both(this.#haru), both(this.#claude)]).then((folders) => {
      [this.#output, this.#haru, this.#claude] = folders;
    });
    return this.#resolving;
  }

  isWorking(path: string): boolean {
    return this.#working.some((folder) => isInside(folder, path));
  }

  isOutput(path: string): boolean {
    return this.#output.some((folder) => isInside(folder, path));
  }

  isSecret(path: string): boolean {
    return (looksSecret(path) || isInAny(this.#haru, path)) && !this.isOutput(path);
  }

  isProtected(path: string): boolean {
    if (isInAny(this.#haru, path) || isInAny(this.#claude, path)) return true;
    // A project that itself lies in a folder such as .cargo is not protected as a whole.
    const project = [this.project, realOrSame(this.project)].find((folder) => isInside(folder, path));
    return isProtected(project ? relative(project, path) : path);
  }

  holdsSettings(folder: string): boolean {
    return [...this.#haru, ...this.#claude].some((home) => isInside(folder, home));
  }

  /** The root, a folder directly in it, or one that holds the home or the project. */
  isWide(folder: string): boolean {
    const kept = [this.project, this.userHome].flatMap((path) => [path, realOrSame(path)]);
    return dirname(folder) === "/" || kept.some((path) => isInside(folder, path));
  }

  show(path: string): string {
    return isInside(this.project, path) ? relative(this.project, path) || "." : path;
  }
}

/** Case is ignored, as it is on a Mac's disk. */
function isInAny(folders: string[], path: string): boolean {
  const lower = `${path.toLowerCase()}/`;
  return folders.some((folder) => lower.startsWith(`${folder.toLowerCase()}/`));
}
