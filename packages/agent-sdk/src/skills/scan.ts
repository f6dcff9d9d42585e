import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import { messageOf } from "@haru/agent-core";

export interface Found {
  path: string;
  real: string;
  stats: Stats;
  /** A skill's folder name; or a command's folders, then its file name without `.md`. */
  names: string[];
}

export interface Spot {
  path: string;
  real: string;
}

const MAX_DEPTH = 4;

/** Finds the files of skills and commands. It makes one system call for each, since it runs before every prompt. */
export class Scanner {
  /** Each names a path, and why it was passed over. */
  readonly problems: string[] = [];
  readonly #visited = new Set<string>();
  readonly #mayFollow: (link: Spot) => boolean;

  /** Nothing behind a link is looked at unless `mayFollow` agrees. */
  constructor(mayFollow: (link: Spot) => boolean) {
    this.#mayFollow = mayFollow;
  }

  /** A folder that holds a `SKILL.md`, or the skills below one that does not. */
  skills(folder: string, isSkill: boolean): Found[] {
    return this.#from(folder, (spot) =>
      isSkill ? this.#skillsAt(spot, 0) : this.#skillsBelow(spot, this.#list(spot), 0),
    );
  }

  /** A Markdown file, or those below a folder. */
  commands(path: string): Found[] {
    return this.#from(path, (spot) =>
      statSync(spot.real).isDirectory() ? this.#commandsBelow(spot, []) : this.#command(spot, []),
    );
  }

  #from(path: string, search: (spot: Spot) => Found[]): Found[] {
    return existsSync(path) ? this.#guarded(path, () => this.#through(path, search)) : [];
  }

  #through(path: string, search: (spot: Spot) => Found[]): Found[] {
    const spot = { path, real: realpathSync(path) };
    return spot.real === path || this.#mayFollow(spot) ? search(spot) : [];
  }

  #skillsAt(spot: Spot, depth: number): Found[] {
    const names = [basename(spot.path)];
    const usual = this.#file(below(spot, "SKILL.md"), names);
    if (usual) return usual;
    const entries = this.#list(spot);
    const other = entries.find(({ name }) => name.toLowerCase() === "skill.md");
    if (other) return this.#file(below(spot, other.name), names) ?? [];
    const isProgram = entries.some(({ name }) => name === "skill.yaml");
    return isProgram || depth >= MAX_DEPTH ? [] : this.#skillsBelow(spot, entries, depth);
  }

  #skillsBelow(spot: Spot, entries: Dirent[], depth: number): Found[] {
    return this.#each(spot, entries, (child, isFolder) => (isFolder ? this.#skillsAt(child, depth + 1) : []));
  }

  #commandsBelow(spot: Spot, names: string[]): Found[] {
    return this.#each(spot, this.#list(spot), (child, isFolder) => {
      if (!isFolder) return this.#command(child, names);
      return names.length < MAX_DEPTH ? this.#commandsBelow(child, [...names, basename(child.path)]) : [];
    });
  }

  #command(spot: Spot, names: string[]): Found[] {
    return /\.md$/i.test(spot.path) ? (this.#file(spot, [...names, basename(spot.path).slice(0, -3)]) ?? []) : [];
  }

  #each(parent: Spot, entries: Dirent[], search: (child: Spot, isFolder: boolean) => Found[]): Found[] {
    return entries.flatMap((entry) => {
      const child = below(parent, entry.name);
      return this.#guarded(child.path, () => {
        if (!entry.isSymbolicLink()) return search(child, entry.isDirectory());
        return this.#through(child.path, (spot) => search(spot, statSync(spot.real).isDirectory()));
      });
    });
  }

  /** A folder that links lead back to is listed once. */
  #list({ real }: Spot): Dirent[] {
    if (this.#visited.has(real)) return [];
    this.#visited.add(real);
    const entries = readdirSync(real, { withFileTypes: true });
    const wanted = entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
    return wanted.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Undefined if there is no such file. */
  #file({ path, real }: Spot, names: string[]): Found[] | undefined {
    const stats = lstatSync(real, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isSymbolicLink()) return [{ path, real, names, stats }];
    return this.#through(path, (spot) => [{ ...spot, names, stats: statSync(spot.real) }]);
  }

  #guarded(path: string, search: () => Found[]): Found[] {
    try {
      return search();
    } catch (error) {
      this.problems.push(skipped(path, error));
      return [];
    }
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "it is a link to nothing",
  ELOOP: "its links go round in a circle",
  EACCES: "it may not be read",
  ENOTDIR: "it is not a folder",
};

export function skipped(path: string, cause: unknown): string {
  return `Skipped ${path}: ${REASONS[(cause as NodeJS.ErrnoException).code ?? ""] ?? messageOf(cause)}.`;
}

function below({ path, real }: Spot, name: string): Spot {
  return { path: `${path}/${name}`, real: `${real}/${name}` };
}

/** Changes whenever the file does. */
export function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}
