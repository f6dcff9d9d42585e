import type { Stats } from "node:fs";
import { lstat, readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { isInside } from "@haru/agent-sdk";
import { isSecretFile } from "../manage/files.ts";

/** Locks, what is rebuilt, and what holds only on this machine, such as the folders that are trusted. */
const STAYS = [
  /^(locks|index|trust\.json|warned\.json|\.install-.*|doctor-.*)$/,
  /^((channels|plugins|serve|schedules)\/)?[^/]*\.lock$/,
  /^serve\/(lock|bell|running\.json)$/,
  /^channels\/[^/]+-pairing\.json$/,
  /^plugins\/staging$/,
  /^checkpoints\/[^/]+\/[^/]+\/(incoming|index\.json|pruned)$/,
  /(^|\/)(__pycache__|\.DS_Store|\.(mypy|ruff|pytest)_cache)$/,
];
/** The folders in which a link to elsewhere stands for something of the user's own, such as memory in a synced folder. */
const FOLLOWED = /^[^/]+$|^(memory|project-memory|skills|agents|workflows)\//;

export interface Root {
  /** It has no link on the way. */
  source: string;
  /** From the home, whose own is empty. */
  name: string;
}

export type Item = { name: string; source: string } & (
  | { kind: "folder" | "file"; stats: Stats }
  | { kind: "link"; target: string }
);

export interface Survey {
  /** Each is named by its path in the home. A folder comes before what it holds. */
  items: Item[];
  secrets: string[];
  /** Links to elsewhere, whose content is among the items. */
  followed: string[];
  /** Other links to elsewhere, and Python environments. */
  left: string[];
}

export function staysOnMachine(name: string): boolean {
  return STAYS.some((pattern) => pattern.test(name));
}

/** Finds what goes into a backup. */
export async function survey(roots: Root[], withSecrets: boolean, signal: AbortSignal): Promise<Survey> {
  const found: Survey = { items: [], secrets: [], followed: [], left: [] };
  /** The real folders and files of the root in hand, each with its name. */
  const packed = new Map<string, string>();

  async function visit(source: string, name: string, stats: Stats | undefined): Promise<void> {
    signal.throwIfAborted();
    if (!stats || staysOnMachine(name)) return;
    if (!withSecrets && !stats.isDirectory() && isSecret(name)) found.secrets.push(name);
    else if (basename(name) === ".venv") found.left.push(name);
    else if (stats.isSymbolicLink()) await visitLink(source, name);
    else if (stats.isFile()) found.items.push({ kind: "file", name, source, stats });
    else if (stats.isDirectory()) {
      if (name) found.items.push({ kind: "folder", name, source, stats });
      for (const child of ((await unlessGone(readdir(source))) ?? []).sort()) {
        await visit(join(source, child), join(name, child), await unlessGone(lstat(join(source, child))));
      }
    }
  }

  async function visitLink(source: string, name: string): Promise<void> {
    const real = await realpath(source).catch(() => undefined);
    const [folder, as] = [...packed].find(([each]) => real && isInside(each, real)) ?? [];
    if (real && folder && as) {
      const target = relative(join("/", dirname(name)), join("/", as, relative(folder, real))) || ".";
      found.items.push({ kind: "link", name, source, target });
    } else if (real && FOLLOWED.test(name) && ![...packed.keys()].some((each) => isInside(real, each))) {
      packed.set(real, name);
      found.followed.push(name);
      await visit(real, name, await stat(real));
    } else found.left.push(name);
  }

  for (const { source, name } of roots) {
    // The roots may end up far apart, so no link leads from one to another.
    packed.clear();
    packed.set(source, name || ".");
    await visit(source, name, await stat(source));
  }
  return found;
}

/** A copy such as `credentials.json.bak` or `settings-old.json` counts too. A package's files are public, whatever they are called. */
function isSecret(name: string): boolean {
  if (name !== "settings.json" && /^\.?(credentials|mcp-logins|settings)\b[^/]*$/i.test(name)) return true;
  return isSecretFile(basename(name)) && !name.includes("/node_modules/");
}

/** The service may delete a file at any moment. */
export function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw error;
  });
}
