import { hash } from "node:crypto";
import { join } from "node:path";
import { withLock } from "@haru/agent-sdk";
import { makeFolder } from "./disk.ts";

/** It cannot be taken twice over. */
export async function withNamedLock<T>(haruHome: string, name: string, work: () => Promise<T>): Promise<T> {
  await makeFolder(join(haruHome, "locks"));
  return withLock(join(haruHome, "locks", name), work);
}

/** Whoever changes memory holds this. */
export function withMemoryLock<T>(haruHome: string, work: () => Promise<T>): Promise<T> {
  return withNamedLock(haruHome, "memory", work);
}

/** The lock for a file that skills share. Some disks take names in another case for the same one. */
export async function lockFor(haruHome: string, name: string): Promise<string> {
  await makeFolder(join(haruHome, "locks"));
  return join(haruHome, "locks", `${hash("sha256", name.toLowerCase()).slice(0, 16)}.lock`);
}
