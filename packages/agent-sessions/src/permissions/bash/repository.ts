import { join } from "node:path";
import { kindAt, realOrSame } from "../paths.ts";
import { type Probed, probe } from "./probe.ts";

/** A partial clone fetches what it lacks, through a transport that its configuration can name. */
export const NO_FETCHING = { GIT_ALLOW_PROTOCOL: "none" } as const;

const ALWAYS = ["core.fsmonitor=", "core.hooksPath=/dev/null", "diff.submodule=short"];
const RUNS_A_PROGRAM =
  /^(filter\..*\.(clean|smudge|process|required)|merge\..*\.driver|gpg\.(.*\.)?program|log\.showsignature|status\.submodulesummary)$/s;
const MAX_SUBMODULES = 50;

/** Runs git in one folder, with none of the programs that the repository's configuration names. */
export class Repository {
  /** What goes between `git` and its subcommand. No word needs quoting. */
  options: string[] = optionsFor(ALWAYS);
  readonly directory: string;
  readonly #env: Record<string, string>;

  private constructor(directory: string, env: Record<string, string>) {
    this.directory = directory;
    this.#env = { ...env, ...NO_FETCHING };
  }

  /** Undefined if its programs cannot all be turned off. */
  static async open(
    directory: string,
    env: Record<string, string>,
    withSubmodules: boolean,
  ): Promise<Repository | undefined> {
    const repository = new Repository(directory, env);
    const keys = new Set<string>();
    const folders = new Set([directory]);
    for (const folder of folders) {
      const inner = new Repository(folder, env);
      const [found, submodules] = await Promise.all([inner.#programKeys(), withSubmodules ? inner.#submodules() : []]);
      if (!found || !submodules || folders.size > MAX_SUBMODULES) return undefined;
      for (const key of found) keys.add(key);
      for (const submodule of submodules) folders.add(submodule);
    }
    if ([...keys].some((key) => !/^[\w./-]+$/.test(key))) return undefined;
    repository.options = optionsFor([...ALWAYS, ...[...keys].map((key) => `${key}=`)]);
    return repository;
  }

  git(...args: string[]): Promise<Probed> {
    return probe("git", [...this.options, ...args], this.directory, this.#env);
  }

  async top(): Promise<string | undefined> {
    const { records, end } = await this.git("rev-parse", "--show-toplevel");
    return end === "ok" ? records[0]?.replace(/\n$/, "") : undefined;
  }

  /** The user's own settings, such as those of Git LFS, stay on. */
  async #programKeys(): Promise<string[] | undefined> {
    const { records, end } = await this.git("config", "--list", "--show-scope", "--name-only", "-z");
    if (end !== "ok") return undefined;
    return records.filter((key, at) => /^(local|worktree)$/.test(records[at - 1] ?? "") && RUNS_A_PROGRAM.test(key));
  }

  async #submodules(): Promise<string[] | undefined> {
    const { records, end } = await this.git("ls-files", "--stage", "-z", ":/");
    if (end === "cut") return undefined;
    return records
      .filter((record) => record.startsWith("160000 "))
      .map((record) => realOrSame(join(realOrSame(this.directory), record.slice(record.indexOf("\t") + 1))))
      .filter((folder) => kindAt(join(folder, ".git")));
  }
}

function optionsFor(settings: string[]): string[] {
  return ["--no-pager", "--no-optional-locks", ...settings.flatMap((setting) => ["-c", setting])];
}
