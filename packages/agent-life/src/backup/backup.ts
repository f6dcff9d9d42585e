import { mkdtemp, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ConfigError, counted, isInside, kindAt, locateHomes, realOrSame, realTarget, section } from "@haru/agent-sdk";
import { dayOf, stampOf } from "../dates/calendar.ts";
import { zoneOf } from "../dates/zones.ts";
import { namesIn } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { chatFolder } from "../serve/folder.ts";
import { type About, VERSION } from "./about.ts";
import { chatsRoot } from "./chats.ts";
import { withoutSecrets } from "./left-out.ts";
import { pack } from "./pack.ts";
import { repositoriesWithMemory } from "./repositories.ts";
import { survey } from "./survey.ts";

export interface BackupRequest {
  /** The archive, or a folder to put it in. */
  target: string;
  withSecrets: boolean;
  overwrites: boolean;
}

/** Packs the home, whether or not it is in use. Gives what to tell the user. */
export async function backUp(home: Home, request: BackupRequest, signal: AbortSignal): Promise<string[]> {
  const { haruHome, env } = home;
  const homes = locateHomes(env);
  if (namesIn(haruHome).length === 0) throw new ConfigError(`There is nothing in ${haruHome} to back up.`);
  const file = await archivePath(home, request);

  const found = await survey(
    [{ source: realOrSame(haruHome), name: "" }, ...chatsRoot(home)],
    request.withSecrets,
    signal,
  );
  const cleaning = request.withSecrets ? undefined : await withoutSecrets(haruHome, found);
  const [repositories, unknown] = await repositoriesWithMemory(homes);
  const notes = [
    ...section("Secrets that were left out (--secrets takes them along):", cleaning?.notes ?? []),
    ...section("Left out, as they lead elsewhere or work only on that machine:", found.left),
    ...section(
      "Kept, but their repositories were not found, so they will not follow a move:",
      unknown.map((name) => `project-memory/${name}`),
    ),
  ];
  const about: About = {
    version: VERSION,
    created: new Date().toISOString(),
    haruHome: [haruHome, realOrSame(haruHome)],
    userHome: [homes.userHome, realOrSame(homes.userHome)],
    zone: zoneOf(env),
    repositories,
    notes,
  };

  // Beside the archive: the temporary folder may be on another disk, or in memory.
  const scratch = await mkdtemp(join(dirname(file), ".haru-backup-"));
  const damaged: string[] = [];
  try {
    await pack(
      join(scratch, "archive"),
      { about, items: found.items, texts: cleaning?.texts ?? new Map(), scratch, damaged },
      signal,
    );
    await rename(join(scratch, "archive"), file);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  const files = counted(found.items.filter(({ kind }) => kind === "file").length, "file");
  return [
    `Wrote ${file} (${files}, ${Math.max(0.1, (await stat(file)).size / 1e6).toFixed(1)} MB).`,
    `It is not encrypted, and holds your conversations and memory${request.withSecrets ? ", keys and passwords" : ""}.`,
    ...section("Links whose content was copied:", found.followed),
    ...section("Databases that are damaged, and were copied as they are:", damaged),
    ...notes,
  ];
}

async function archivePath({ haruHome, env }: Home, { target, overwrites }: BackupRequest): Promise<string> {
  const usual = `haru-backup-${stampOf(dayOf(Date.now(), zoneOf(env)))}.tgz`;
  const file = kindAt(target) === "folder" ? join(target, usual) : target;
  if (kindAt(dirname(file)) !== "folder") throw new ConfigError(`There is no folder ${dirname(file)}.`);
  const real = await realTarget(file);
  const holder = [haruHome, chatFolder(env)].find((folder) => isInside(realOrSame(folder), real));
  if (holder) throw new ConfigError(`${file} is inside ${holder}, which it would hold. Name another place.`);
  if (!kindAt(file)) return file;
  if (!(await stat(file)).isFile()) throw new ConfigError(`${file} is not a plain file. Name another.`);
  if (!overwrites) throw new ConfigError(`${file} exists. Name another file, or add --force.`);
  return real;
}
