import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, realpath, stat, symlink, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { isInside } from "@haru/agent-core";
import { MAX_FILES, MAX_MIB, tooLarge } from "./staging.ts";

export interface Copied {
  /** A digest for each file and link, by relative path. */
  files: Map<string, string>;
  /** Links that were left out. */
  dropped: string[];
}

/**
 * Copies a plugin. A link within it is kept, one to elsewhere in `boundary` is copied as content, and any other is
 * dropped. `from` and `boundary` are real paths.
 */
export async function copyTree(from: string, to: string, boundary: string, signal: AbortSignal): Promise<Copied> {
  const copied: Copied = { files: new Map(), dropped: [] };
  let [count, bytes] = [0, 0];

  async function copy(source: string, name: string, parents: string[]): Promise<void> {
    signal.throwIfAborted();
    const target = join(to, name);
    const real = await realpath(source).catch(() => undefined);
    const isAllowed = real && isInside(boundary, real) && !relative(boundary, real).split(sep).includes(".git");
    if (!isAllowed || parents.some((parent) => isInside(real, parent))) return void copied.dropped.push(name);
    const stats = await stat(real);
    bytes += stats.isFile() ? stats.size : 0;
    if (++count > MAX_FILES || bytes > MAX_MIB * 2 ** 20) throw tooLarge();

    if (real !== source && isInside(from, real)) {
      const pointer = relative(dirname(target), join(to, relative(from, real)));
      await symlink(pointer, target);
      copied.files.set(name, pointer);
    } else if (stats.isFile()) {
      const content = await readFile(real);
      const mode = stats.mode & 0o100 ? 0o755 : 0o644;
      await writeFile(target, content, { mode, flag: "wx" });
      copied.files.set(name, `${digestOf(content)} ${mode}`);
    } else if (stats.isDirectory() && real !== dirname(to)) {
      await mkdir(target);
      for (const child of (await readdir(real)).sort()) {
        if (child !== ".git") await copy(join(real, child), join(name, child), [...parents, real]);
      }
    }
  }

  await copy(from, "", []);
  return copied;
}

export function digestOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}
