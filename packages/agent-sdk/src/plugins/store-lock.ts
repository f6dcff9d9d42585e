import { mkdir } from "node:fs/promises";
import { withLock } from "@haru/agent-sessions";
import { pluginsPath } from "./layout.ts";

/** Runs `work` while no other haru changes the store. Keep it short: nothing is fetched or asked under the lock. */
export async function withStore<T>(haruHome: string, work: () => Promise<T>): Promise<T> {
  await mkdir(pluginsPath(haruHome), { recursive: true, mode: 0o700 });
  return withLock(pluginsPath(haruHome, "store.lock"), work);
}
