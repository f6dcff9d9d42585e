import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { decodeText } from "@haru/agent-core";
import ignore, { type Ignore } from "ignore";
import type { CheckpointLimits } from "./limits.ts";
import { readIfPresent } from "./store.ts";

/** Treated as ignored where no .gitignore says so, as in a folder outside git. */
const DEPENDENCIES = new Set(["node_modules", ".venv", "venv"]);

/** The ignore files in force in a folder, nearest first. */
export type IgnoreLayers = readonly { folder: string; rules: Ignore }[];

export class IgnoreFiles {
  /** Compiled rules remember their answers, which keeps a repeat snapshot quick. */
  readonly #compiled = new Map<string, Ignore>();

  async enter(folder: string, outer: IgnoreLayers): Promise<IgnoreLayers> {
    const layers = [...outer];
    for (const name of [".git/info/exclude", ".gitignore"]) {
      const bytes = readIfPresent(join(folder, name));
      if (!bytes) continue;
      const text = await decodeText(bytes);
      const rules = this.#compiled.get(text) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
      this.#compiled.set(text, rules);
      layers.unshift({ folder, rules });
    }
    return layers;
  }

  /** The layers that `folder` inherits from its repository. */
  async above(folder: string, repository: string | undefined): Promise<IgnoreLayers> {
    if (!repository || folder === repository) return [];
    const parent = dirname(folder);
    const layers = await this.enter(parent, await this.above(parent, repository));
    // Whoever works inside an ignored folder cares about what is in it.
    return isIgnoredFolder(folder, layers) ? [] : layers;
  }
}

export function isIgnoredFolder(path: string, layers: IgnoreLayers): boolean {
  for (const { folder, rules } of layers) {
    const { ignored, unignored } = rules.test(`${relative(folder, path)}/`);
    if (ignored || unignored) return ignored;
  }
  return DEPENDENCIES.has(basename(path));
}

/** Stops counting as soon as the answer is no. */
export function isSmallFolder(path: string, { ignoredPaths, ignoredBytes }: CheckpointLimits): boolean {
  const folders = [path];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      (entry.isDirectory() ? folders : files).push(join(folder, entry.name));
      if (folders.length + files.length > ignoredPaths) return false;
    }
  }
  return files.reduce((sum, file) => sum + (lstatSync(file, { throwIfNoEntry: false })?.size ?? 0), 0) <= ignoredBytes;
}
