import { hash } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { realTarget } from "../permissions/paths.ts";

const STORE_VERSION = "v1";

export function storeFolder(haruHome: string, realRoot: string): string {
  return join(haruHome, "checkpoints", STORE_VERSION, hash("sha256", realRoot).slice(0, 32));
}

/** Deletes every copy of a project's files. Its sessions share them, so call this once the last one is deleted. */
export async function deleteCheckpoints({ haruHome, cwd }: { haruHome: string; cwd: string }): Promise<void> {
  await rm(storeFolder(haruHome, await realTarget(cwd)), { recursive: true, force: true });
}
