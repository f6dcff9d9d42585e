import { lstat, symlink } from "node:fs/promises";
import { join } from "node:path";
import { ConfigError, isInside, kindAt, realTarget } from "@haru/agent-sdk";
import { fileIn, makeFolder } from "../files/disk.ts";
import { editLines } from "../files/lines.ts";
import { withMemoryLock } from "../files/locks.ts";
import { ANSWERS, FOLDERS, PROFILE, personalFolder } from "./layout.ts";

export interface VaultLink {
  path: string;
  /** `taken`: something else has the name, and was left alone. */
  status: "linked" | "already linked" | "taken";
}

const HEADINGS: Record<string, string> = { [PROFILE]: "Profile", [ANSWERS]: "Answers" };

/** Links personal memory into a folder, for Obsidian or any editor. */
export async function makeVault(haruHome: string, folder: string): Promise<VaultLink[]> {
  const memory = personalFolder(haruHome);
  if (kindAt(folder) === "file") throw new ConfigError(`${folder} is a file. Name a folder.`);
  const real = await realTarget(folder);
  for (const part of [memory, ...FOLDERS.map((name) => join(memory, name))]) {
    if (isInside(await realTarget(part), real))
      throw new ConfigError(`${folder} is inside memory. Name another folder.`);
  }
  await withMemoryLock(haruHome, async () => {
    for (const name of FOLDERS) await makeFolder(join(memory, name));
    for (const [name, heading] of Object.entries(HEADINGS)) {
      await editLines(fileIn(memory, name), (lines) =>
        lines.length > 0 ? [] : [{ start: 0, end: 0, lines: [`# ${heading}`] }],
      );
    }
  });
  await makeFolder(folder);
  const links: VaultLink[] = [];
  for (const name of [PROFILE, ANSWERS, ...FOLDERS]) links.push(await link(fileIn(memory, name), join(folder, name)));
  return links;
}

async function link(target: string, path: string): Promise<VaultLink> {
  if (await lstat(path).catch(() => undefined)) {
    return { path, status: (await realTarget(path)) === (await realTarget(target)) ? "already linked" : "taken" };
  }
  await symlink(target, path);
  return { path, status: "linked" };
}
