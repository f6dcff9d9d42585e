import { realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { isInside } from "../inside.ts";

/** Where the next command starts: the last command's directory, as long as that is in the project. */
export class WorkingDirectory {
  readonly #root: string;
  #current: string;

  constructor(root: string) {
    this.#root = root;
    this.#current = root;
  }

  get current(): string {
    return this.#current;
  }

  /** Throws if the folder has gone, since a command written for it could do harm anywhere else. */
  require(): string {
    if (!realFolder(this.#root)) throw new Error(`The project folder ${this.#root} no longer exists.`);
    const notice = this.moveTo(this.#current);
    if (notice) throw new Error(`The command was not run. ${notice}`);
    return this.#current;
  }

  /** Returns a notice if it had to go back to the root instead. */
  moveTo(path: string): string | undefined {
    const real = realFolder(path);
    const realRoot = realFolder(this.#root) ?? this.#root;
    if (real !== undefined && isInside(realRoot, real)) {
      this.#current = join(this.#root, relative(realRoot, real));
      return undefined;
    }
    this.#current = this.#root;
    return `${path} ${real ? "is outside the project" : "no longer exists"}; the working directory is now ${this.#root}`;
  }
}

function realFolder(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}
