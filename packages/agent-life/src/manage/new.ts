import { ConfigError } from "@haru/agent-sdk";
import { readManifest } from "../programs/manifest.ts";
import type { Manifest } from "../programs/types.ts";
import { filesOf } from "./files.ts";
import { install } from "./install.ts";
import type { SkillsHome } from "./installed.ts";
import { isReserved } from "./installed.ts";
import { templateFor } from "./templates.ts";

/** Installs a small skill to start from, and gives its folder. */
export async function newSkill(home: SkillsHome, id: string, runtime: Manifest["runtime"]): Promise<string> {
  const { manifest, problems } = readManifest({ id, runtime }, home.locale);
  if (problems.length > 0) throw new ConfigError(problems.join("\n"));
  if (await isReserved(home, manifest.id)) throw new ConfigError(`${id} is a built-in skill. Choose another id.`);
  return install(home, { id: manifest.id, files: filesOf(templateFor(manifest.id, runtime)) });
}
