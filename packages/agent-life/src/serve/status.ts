import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError, objectOf, parseJson, SessionLock } from "@haru/agent-sdk";
import { serveFolder } from "./store.ts";

const [TRIES, RETRY_MS] = [10, 30];

function filesOf(haruHome: string): { lock: SessionLock; record: string } {
  const folder = serveFolder(haruHome);
  return { lock: new SessionLock(join(folder, "lock")), record: join(folder, "running.json") };
}

/** Makes this process the home's one service, until what it gives is disposed of or the process ends. */
export async function claimService(haruHome: string): Promise<Disposable> {
  const { lock, record } = filesOf(haruHome);
  // Whoever only looks holds the lock for a moment too.
  for (let tries = 1; !lock.take(); tries++) {
    if (tries < TRIES) await sleep(RETRY_MS);
    else {
      const other = await servingNow(haruHome);
      throw new ConfigError(
        `haru serve is already running for ${haruHome}${other ? `, as process ${other.pid}` : ""}.`,
      );
    }
  }
  writeFileSync(record, JSON.stringify({ version: 1, pid: process.pid, since: new Date() }), { mode: 0o600 });
  return {
    [Symbol.dispose](): void {
      rmSync(record, { force: true });
      lock.release();
    },
  };
}

export async function servingNow(haruHome: string): Promise<{ pid: number; since: string } | undefined> {
  const { lock, record } = filesOf(haruHome);
  if (!existsSync(record)) return undefined;
  // A killed service leaves its record, but not its lock.
  if (lock.take()) {
    lock.release();
    return undefined;
  }
  const { pid, since } = objectOf(parseJson(readFileSync(record, "utf8")));
  return typeof pid === "number" && typeof since === "string" ? { pid, since } : undefined;
}
