import { createHash, type Hash } from "node:crypto";
import { createReadStream, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { NOT_CODE } from "./read-program.ts";
import type { Program } from "./types.ts";

const MAX_FILES = 200_000;
const MAX_READ_BYTES = 16 * 2 ** 20;
const PACKAGES = /^(node_modules|\.venv|(site|dist)-packages)$/;
/** What a skill's imports find beside its folder. */
const NEIGHBOURS = ["_shared", "node_modules", "package.json"];

interface Walk {
  hash: Hash;
  /** The label of each folder met, by its inode, so that a ring of links ends. */
  folders: Map<string, string>;
  files: number;
}

/** Changes whenever the code that would run does. Links are followed. Where the skill lies makes no difference. */
export async function codeHash({ source }: Program): Promise<string> {
  const walk: Walk = { hash: createHash("sha256"), folders: new Map(), files: 0 };
  if (!("folder" in source)) return walk.hash.update(JSON.stringify([source.reach, source.manifest])).digest("hex");

  await add(walk, source.folder, ".", false);
  // If the folder is a link, Python looks beside the link, and TypeScript beside its target.
  for (const parent of new Set([realpathSync(dirname(source.folder)), dirname(realpathSync(source.folder))])) {
    for (const name of NEIGHBOURS) await add(walk, join(parent, name), `../${name}`, PACKAGES.test(name));
  }
  return walk.hash.digest("hex");
}

async function add(walk: Walk, path: string, label: string, isPackage: boolean): Promise<void> {
  const stats = statsOf(path);
  if (!stats) return;
  if (++walk.files > MAX_FILES) throw new Error(`A skill may hold ${MAX_FILES} files at most. Stopped at ${path}`);
  if (walk.files % 2000 === 0) await breathe();
  const note = (fact: string): unknown => walk.hash.update(`${label}\0${fact}\0`);

  if (stats.isFile()) {
    // Packages are too many to read before each run. No write can leave a file's change time as it was.
    const isRead = !isPackage && stats.size <= MAX_READ_BYTES;
    note(isRead ? await digestOf(path) : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`);
  } else if (stats.isDirectory()) {
    const inode = `${stats.dev} ${stats.ino}`;
    const first = walk.folders.get(inode);
    if (first !== undefined) return void note(`is ${first}`);
    walk.folders.set(inode, label);
    for (const name of readdirSync(path).sort()) {
      if (!isPackage && (NOT_CODE.test(name) || (label === "." && name === "data"))) continue;
      await add(walk, join(path, name), `${label}/${name}`, isPackage || PACKAGES.test(name));
    }
  }
}

/** A link that leads nowhere loads nothing. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}
