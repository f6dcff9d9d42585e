import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { localTime, realOrSame } from "@haru/agent-sdk";
import { connectedServices } from "../connections/store.ts";
import type { Finding } from "../connections/types.ts";
import { isExecutable } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { servingNow } from "../serve/status.ts";
import { managerFor } from "./manager.ts";
import { shellVariables } from "./shell.ts";
import type { JobState, Manager } from "./types.ts";
import { storedVariables } from "./variables.ts";

type Serving = Awaited<ReturnType<typeof servingNow>>;

const AGAIN = "Run: haru service install";
/** The connections that do nothing unless `haru serve` runs. */
const SERVED = ["telegram", "discord", "endpoint", "briefing"];

const NOT_SERVING: Record<JobState["status"], string> = {
  running: "It has been started, and is not serving yet.",
  retrying: "It keeps ending, and is started again each time.",
  stopped: "It is installed, and stopped.",
  failed: "It ended with an error that a restart would not mend.",
};

/** Whether the service runs, and will go on running. `running` is this program's own file. */
export async function checkService(home: Home, running: string, signal: AbortSignal): Promise<Finding[]> {
  const manager = managerFor(home, signal);
  const serving = await servingNow(home.haruHome);
  if (!manager || !existsSync(manager.file)) return [await withoutManager(home, serving)];

  const unstored = Object.keys((await shellVariables(home)).unstored);
  const stored = Object.keys(await storedVariables(home.haruHome));
  const warnings = [
    ...(await manager.caveats()),
    ...(unstored.length > 0 ? [`It does not have this shell's ${unstored.join(", ")}. ${AGAIN}`] : []),
  ];
  return [
    stateFinding(manager, await manager.state(), serving),
    ...executableFindings(manager.executableIn(await readFile(manager.file, "utf8")), running, serving),
    ...(stored.length > 0 ? [{ verdict: "ok" as const, text: `It has its own copy of ${stored.join(", ")}.` }] : []),
    ...warnings.map((text): Finding => ({ verdict: "warning", text })),
  ];
}

async function withoutManager({ haruHome }: Home, serving: Serving): Promise<Finding> {
  if (serving) return { verdict: "ok", text: `It is not installed, and haru serve runs as process ${serving.pid}.` };
  const connected = await connectedServices(haruHome);
  const isNeeded = SERVED.some((name) => connected.has(name)) || existsSync(join(haruHome, "schedules.yaml"));
  if (!isNeeded) return { verdict: "ok", text: "It is not installed. Only chats, schedules and reminders need it." };
  return { verdict: "warning", text: `It is not installed, so chats and schedules do not run. ${AGAIN}` };
}

function stateFinding({ name, logCommand }: Manager, { status, pid }: JobState, serving: Serving): Finding {
  if (!serving)
    return { verdict: "failed", text: `${NOT_SERVING[status]} See: ${logCommand}\nThen run: haru service install` };
  if (serving.pid !== pid) {
    return {
      verdict: "warning",
      text: `Process ${serving.pid} is serving, and ${name} did not start it. Stop it. ${AGAIN}`,
    };
  }
  const since = localTime(new Date(serving.since));
  return { verdict: "ok", text: `It runs under ${name} as process ${pid}, since ${since}. Its log: ${logCommand}` };
}

function executableFindings(executable: string | undefined, running: string, serving: Serving): Finding[] {
  if (executable === undefined) return [];
  if (!isExecutable(executable)) return [{ verdict: "failed", text: `${executable} is gone. ${AGAIN}` }];
  if (realOrSame(executable) !== realOrSame(running)) {
    return [{ verdict: "warning", text: `It runs ${executable}, and this is another haru. ${AGAIN}` }];
  }
  if (!serving || statSync(executable).ctimeMs <= Date.parse(serving.since)) return [];
  return [{ verdict: "warning", text: `${executable} has been replaced. The service restarts within two minutes.` }];
}
