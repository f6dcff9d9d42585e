import { readdir } from "node:fs/promises";
import { kindAt, realOrSame } from "./paths.ts";

/** Room for a large node_modules. The command itself would take longer to go through it. */
const MAX_WALK = 300_000;

/** What a recursive command visits. */
export interface Reach {
  followsLinks?: boolean;
  skips?(name: string, isFolder: boolean): boolean;
}

/** The files below a folder, nearest first. A followed link is listed by both its names. */
export async function filesBelow(top: string, reach: Reach): Promise<{ files: string[]; isComplete: boolean }> {
  const files: string[] = [];
  const folders = new Set([top]);
  let visited = 0;
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (++visited > MAX_WALK) return { files, isComplete: false };
      const path = `${folder === "/" ? "" : folder}/${entry.name}`;
      const isLink = entry.isSymbolicLink();
      if (isLink && !reach.followsLinks) continue;
      const isFolder = isLink ? kindAt(path) === "folder" : entry.isDirectory();
      if (reach.skips?.(entry.name, isFolder)) continue;
      const target = isLink ? realOrSame(path) : path;
      if (isLink) files.push(path);
      if (isFolder) folders.add(target);
      else files.push(target);
    }
  }
  return { files, isComplete: true };
}
