import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  ConfigError,
  isInside,
  kindAt,
  locateHomes,
  messageOf,
  realOrSame,
  realTarget,
  SessionLock,
} from "@haru/agent-sdk";
import { zoneOf } from "../dates/zones.ts";
import { namesIn } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { checkSchedules } from "../schedules/check.ts";
import { servingNow } from "../serve/status.ts";
import { managerFor } from "../service/manager.ts";
import { type About, CHATS, CONTENT, Refusal } from "./about.ts";
import { dropBacklog } from "./backlog.ts";
import { restoreChats } from "./chats.ts";
import { moveProjects } from "./move-sessions.ts";
import { moveSettings } from "./move-settings.ts";
import { freePath, moversOf } from "./paths.ts";
import { unpack } from "./unpack.ts";

/** Makes the home ready in a folder beside it, and only then puts it in place. Gives what to tell the user. */
export async function restore(home: Home, file: string, signal: AbortSignal): Promise<string[]> {
  const homes = locateHomes(home.env);
  if (kindAt(file) !== "file") throw new ConfigError(`There is no file ${file}.`);
  const target = await realTarget(home.haruHome);
  if (isInside(target, realOrSame(homes.userHome))) {
    throw new ConfigError(`${target} holds your own home, and cannot be replaced. Set HARU_HOME to another folder.`);
  }
  const manager = managerFor(home, signal);
  if (manager && existsSync(manager.file)) {
    throw new ConfigError("Nothing was restored: the service would start on it by itself. Run: haru service uninstall");
  }
  await refuseInUse(target);

  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const scratch = await mkdtemp(join(dirname(target), ".haru-restore-"));
  try {
    const staged = join(scratch, CONTENT);
    const about = await unpack(file, scratch, signal).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof Refusal) throw new ConfigError(`Nothing was restored: ${file} ${error.message}.`);
      if (error.syscall && error.code !== "EEXIST") throw new Error(`Nothing was restored: ${error.message}`);
      throw new ConfigError(`Nothing was restored: ${file} is damaged (${messageOf(error)}).`);
    });
    const { written, real } = moversOf(about, homes, target);
    await moveProjects(staged, about.repositories, real, signal);
    const unread = await moveSettings(staged, written);
    const unreadNotes = unread.map((name) => `${name} cannot be read, so its paths are as they were.`);
    await dropBacklog(staged, real);

    await refuseInUse(target);
    signal.throwIfAborted();
    const chats = await restoreChats(join(scratch, CHATS), home);
    const kept = await swap(staged, target);
    return report(home, about, kept, [...chats, ...unreadNotes, ...(await scheduleTroubles(home))]);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A haru that went on would write into both homes. */
async function refuseInUse(haruHome: string): Promise<void> {
  const serving = await servingNow(haruHome);
  if (serving) {
    throw new ConfigError(
      `Nothing was restored: haru serve is running here, as process ${serving.pid}. Stop it first.`,
    );
  }
  for (const name of namesIn(join(haruHome, "locks"))) {
    const lock = new SessionLock(join(haruHome, "locks", name));
    if (!lock.take()) throw new ConfigError("Nothing was restored: another haru is using this home. Close it first.");
    lock.release();
  }
}

/** Gives where the home that was there has gone, if there was one. */
async function swap(staged: string, target: string): Promise<string | undefined> {
  let kept: string | undefined;
  if (kindAt(target) === "file" || namesIn(target).length > 0) {
    kept = freePath(`${target}.before-restore`);
    await rename(target, kept);
  }
  try {
    await rename(staged, target);
  } catch (error) {
    if (kept) await rename(kept, target);
    throw error;
  }
  return kept;
}

/** A folder may not be here yet, and a workflow whose paths have changed needs the user's word again. */
async function scheduleTroubles(home: Home): Promise<string[]> {
  const findings = await checkSchedules(home).catch(() => []);
  return findings.flatMap(({ verdict, text }) => (verdict === "failed" ? `A schedule needs you: ${text}` : []));
}

function report({ haruHome, env }: Home, about: About, kept: string | undefined, remarks: string[]): string[] {
  const [[was], is, zone] = [about.userHome, locateHomes(env).userHome, zoneOf(env)];
  const lines = [
    `Restored ${haruHome} from the backup of ${about.created.slice(0, 10)}.`,
    kept && `The home that was there is now ${kept}, with its keys.`,
    was !== is && `Projects that were under ${was} are now expected under ${is}.`,
    ...remarks,
    ...about.notes,
    "Each project will ask to be trusted again.",
    zone !== about.zone &&
      `That machine's time zone was ${about.zone}, and this one's is ${zone}. To keep your times: export TZ=${about.zone}`,
    "The service is off. Stop the other machine's with haru service uninstall, then run here: haru doctor, haru service install",
  ];
  return lines.filter((line) => typeof line === "string");
}
