import { join } from "node:path";
import { zoneOf } from "../dates/zones.ts";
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
