import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { basename, delimiter, dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError, locateHomes, realOrSame, repositoryOf } from "@haru/agent-sdk";
import type { Dialog, Finding } from "../connections/types.ts";
import { writePrivate } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { workRepository } from "../memory/layout.ts";
import { servingNow } from "../serve/status.ts";
import { managerFor } from "./manager.ts";
import { foldersOnPath, onPath } from "./programs.ts";
import { shellVariables } from "./shell.ts";
import { checkService } from "./status.ts";
import type { Manager } from "./types.ts";
import { addressVariables, forgetVariables, storeVariables, type Variables } from "./variables.ts";

const [START_MS, POLL_MS] = [10_000, 100];

const NOTES = {
  sleep: "A laptop that is asleep or shut sends nothing. A run that it missed happens once, when it wakes.",
  launchd: "After a restart, it begins once you have logged in at the Mac's screen.",
};

/** Installs and starts the service, or brings an installed one up to date. `running` is this program's own file. */
export async function installService(
  home: Home,
  running: string,
  dialog: Pick<Dialog, "say" | "confirm">,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { haruHome, env } = home;
  const manager = managerFor(home, signal);
  if (!manager) throw new ConfigError("This machine has neither systemd nor launchd. Run haru serve another way.");
  const serving = await servingNow(haruHome);
  if (serving && serving.pid !== (await manager.state()).pid) {
    throw new ConfigError(`haru serve is running by itself, as process ${serving.pid}. Stop it, and install again.`);
  }

  // A link on the PATH outlasts an upgrade, and the versioned folder that it leads to does not.
  const executable = onPath("haru", env).find((path) => realOrSame(path) === realOrSame(running)) ?? running;
  const { plain, unstored } = await shellVariables(home);
  const own = { HARU_HOME: haruHome, HARU_SERVICE: manager.name, HARU_EXECUTABLE: executable };
  const place = { HOME: locateHomes(env).userHome, PATH: foldersOnPath(env).join(delimiter) };
  const text = await manager.render({ executable, env: { ...place, ...plain, ...own } });

  await storeVariables(haruHome, await agreedOf(unstored, dialog));
  await startWith(manager, text);
  await settled(manager, haruHome, signal);

  const isBuilt = basename(dirname(running)) === "dist" && workRepository(locateHomes(env), repositoryOf(running));
  const notes = [
    `Wrote ${manager.file}`,
    isBuilt &&
      `${running} is in a build tree: each build restarts the service, and cleaning the tree breaks it. ` +
        "To avoid that, copy haru to ~/.local/bin, and install from there.",
    manager.name === "launchd" && NOTES.launchd,
    NOTES.sleep,
  ];
  dialog.say(notes.filter(Boolean).join("\n"));
  return checkService(home, running, signal);
}

export async function uninstallService(home: Home, signal: AbortSignal): Promise<string[]> {
  const manager = managerFor(home, signal);
  const isInstalled = manager !== undefined && existsSync(manager.file);
  if (isInstalled) await manager.remove();
  const forgotten = await forgetVariables(home.haruHome, () => true);
  return [
    isInstalled ? `Stopped the service, and removed ${manager.file}` : "The service is not installed.",
    ...(forgotten.length > 0 ? [`Deleted its copies of ${forgotten.join(", ")}.`] : []),
  ];
}

async function agreedOf(unstored: Variables, dialog: Pick<Dialog, "confirm">): Promise<Variables> {
  const names = Object.keys(unstored);
  if (names.length === 0) return {};
  const question =
    `A service does not see this shell's environment, which has ${names.join(", ")}.\n` +
    "Store a copy for it in credentials.json, which only you can read?";
  if (await dialog.confirm(question)) return unstored;
  const addresses = names.filter((name) => addressVariables().includes(name));
  if (addresses.length === 0) return {};
  throw new ConfigError(`Nothing was installed: without ${addresses.join(", ")}, its requests would go elsewhere.`);
}

/** If the manager refuses, its file is left as it was. */
async function startWith(manager: Manager, text: string): Promise<void> {
  const before = await readFile(manager.file).catch(() => undefined);
  await writePrivate(manager.file, text);
  try {
    await manager.start();
  } catch (error) {
    await (before
      ? writePrivate(manager.file, before)
      : manager.remove().catch(() => rm(manager.file, { force: true })));
    throw error;
  }
}

/** A manager calls it started as soon as the process exists. */
async function settled(manager: Manager, haruHome: string, signal: AbortSignal): Promise<void> {
  for (let waited = 0; waited < START_MS && !(await servingNow(haruHome)); waited += POLL_MS) {
    if (["failed", "retrying"].includes((await manager.state()).status)) return;
    await sleep(POLL_MS, undefined, { signal });
  }
}
