import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export function isMarkdown(path: string): boolean {
  return /\.(md|mdx|markdown)$/i.test(path);
}

/** From the filesystem's root down to `folder`. */
export function foldersDownTo(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [...foldersDownTo(parent), folder];
}

/** Resolves the links in as much of the path as exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** Lists a folder once, and returns a function that finds its entries by name, in any case. */
export function finderIn(folder: string): (name: string) => string[] {
  if (!existsSync(folder)) return () => [];
  try {
    const entries = readdirSync(folder);
    return (name) => {
      const wanted = name.toLowerCase();
      const found = entries.filter((entry) => entry.length === name.length && entry.toLowerCase() === wanted);
      return found.sort().map((entry) => join(folder, entry));
    };
  } catch {
    // A folder may let us through without letting us list it.
    return (name) => [join(folder, name)].filter((path) => existsSync(path));
  }
}
