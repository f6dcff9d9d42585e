import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Environment } from "@haru/agent-sdk";
import type { Services, SkillInput } from "./types.ts";

/** The workspace is a folder apart, so that no output can land on haru's settings, skills or profile. */
export function sourcesOf({
  haruHome,
  env,
  locale,
}: Pick<Services, "haruHome" | "env" | "locale">): SkillInput["sources"] {
  const workspace = join(haruHome, "workspace");
  return {
    workspace,
    notes_dir: join(haruHome, "memory", "notes"),
    memory_dir: join(haruHome, "memory"),
    index_dir: join(workspace, "index"),
    logs_dir: join(workspace, "logs"),
    locale,
    timezone: zoneOf(env),
  };
}

export function zoneOf({ TZ }: Environment): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: TZ?.replace(/^:/, "") || undefined }).resolvedOptions().timeZone;
  } catch {
    return new Intl.DateTimeFormat("en").resolvedOptions().timeZone;
  }
}

/** The lock for a file that skills share. Some disks take names in another case for the same one. */
export async function lockFor(haruHome: string, name: string): Promise<string> {
  const folder = join(haruHome, "locks");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return join(folder, `${createHash("sha256").update(name.toLowerCase()).digest("hex").slice(0, 16)}.lock`);
}
