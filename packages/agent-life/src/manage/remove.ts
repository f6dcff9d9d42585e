import { existsSync, lstatSync } from "node:fs";
import { mkdtemp, realpath, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { loadSettings } from "@haru/agent-sdk";
import { openMemoryIndex } from "../memory/search/index.ts";
import { forgetVariables } from "../programs/variables.ts";
import { withSkillsLocked } from "./install.ts";
import type { SkillsHome } from "./installed.ts";
import { memoryFile, requireInstalled, skillsFolder, usersOf } from "./installed.ts";
import { revokeSkill } from "./revoke.ts";

export interface Removal {
  /** What would go, and what would stay. */
  lines: string[];
  carryOut(): Promise<void>;
}

export async function planRemoval(home: SkillsHome, id: string): Promise<Removal> {
  const { folder, reading } = await requireInstalled(home, id);
  const namespace = reading?.problems.some((problem) => problem.startsWith("memory"))
    ? undefined
    : reading?.manifest.memory.namespace;
  const memory = namespace && existsSync(memoryFile(home, namespace)) ? memoryFile(home, namespace) : undefined;
  const sharers = memory && namespace ? await usersOf(home, namespace, folder) : [];
  const lines = [
    lstatSync(folder).isSymbolicLink()
      ? `the link ${folder}, but not ${await realpath(folder)}, which holds its code and data`
      : `${folder}, with its data and history`,
    "its stored variables and approvals",
  ];
  if (memory) lines.push(sharers.length > 0 ? `not its memory, which is shared with ${sharers.join(", ")}` : memory);

  const carryOut = (): Promise<void> =>
    withSkillsLocked(home, async () => {
      await revokeSkill(home, id);
      await forgetVariables(home.haruHome, id);
      // Out of sight at once, so that half a skill never runs.
      const bin = await mkdtemp(join(skillsFolder(home), ".haru-remove-"));
      try {
        await rename(folder, join(bin, "skill"));
      } finally {
        await rm(bin, { recursive: true, force: true });
      }
      if (memory && sharers.length === 0) await rm(memory, { force: true });
      // The search index has a copy of its history.
      const index = openMemoryIndex({ ...home, settings: await loadSettings(home.haruHome) }, () => {});
      await index.purge().finally(() => index.close());
    });
  return { lines, carryOut };
}
