import { readFile, stat } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isInside } from "../inside.ts";
import { exists } from "./paths.ts";
import { decodeText } from "./text-codec.ts";

/** The rules of one ignore file, and the folder that they are relative to. */
interface Layer {
  folder: string;
  rules: Ignore;
}

/** The highest folder whose .gitignore applies to `folder`: its repository, else the project, else itself. */
export async function ignoreScope(root: string, folder: string): Promise<{ top: string; isRepository: boolean }> {
  for (let top = folder; ; top = dirname(top)) {
    if (await exists(join(top, ".git"))) return { top, isRepository: true };
    if (top === dirname(top)) return { top: isInside(root, folder) ? root : folder, isRepository: false };
  }
}

/** The ignore rules in force inside one folder. */
export class IgnoreRules {
  readonly #folder: string;
  /** The nearest, which wins, comes first. */
  readonly #layers: Layer[];

  private constructor(folder: string, layers: Layer[]) {
    this.#folder = folder;
    this.#layers = layers;
  }

  /** Undefined inside an ignored folder: whoever searches node_modules wants the dist folders in it too. */
  static async load(root: string, folder: string): Promise<IgnoreRules | undefined> {
    const { top } = await ignoreScope(root, folder);
    let rules = new IgnoreRules(top, await layersOf(top));
    for (const name of relative(top, folder).split(sep).filter(Boolean)) {
      if (rules.ignores(name, true)) return undefined;
      rules = await rules.enter(name);
    }
    return rules;
  }

  ignores(name: string, isFolder: boolean): boolean {
    for (const { folder, rules } of this.#layers) {
      const { ignored, unignored } = rules.test(relative(folder, join(this.#folder, name)) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** Rules remember every path that they are asked about. A copy's memory goes with it. */
  copy(): IgnoreRules {
    const layers = this.#layers.map(({ folder, rules }) => ({ folder, rules: caseSensitiveRules().add(rules) }));
    return new IgnoreRules(this.#folder, layers);
  }

  async enter(name: string): Promise<IgnoreRules> {
    const entered = join(this.#folder, name);
    const own = await layersOf(entered);
    if (await exists(join(entered, ".git"))) return new IgnoreRules(entered, own);
    const inherited = this.#layers.map(({ folder, rules }) => {
      const inner = `${relative(folder, entered)}/`;
      if (!rules.ignores(inner)) return { folder, rules };
      // A nearer file brought this folder back, so the outer rule must not hide what is in it.
      const exception = `!/${inner.replace(/[\\*?[\]]/g, "\\$&")}`;
      return { folder, rules: caseSensitiveRules().add(rules).add(exception) };
    });
    return new IgnoreRules(entered, [...own, ...inherited]);
  }
}

export function caseSensitiveRules(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

async function layersOf(folder: string): Promise<Layer[]> {
  const texts = await Promise.all([".gitignore", ".git/info/exclude"].map((name) => readRules(join(folder, name))));
  return texts.filter(Boolean).map((text) => ({ folder, rules: caseSensitiveRules().add(text) }));
}

async function readRules(path: string): Promise<string> {
  try {
    return (await stat(path)).isFile() ? await decodeText(await readFile(path)) : "";
  } catch {
    return "";
  }
}
