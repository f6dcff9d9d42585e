import { existsSync, lstatSync } from "node:fs";
import { mkdtemp, realpath, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import {
  isJsonObject,
  type Json,
  type JsonObject,
  Ledger,
  loadSettings,
  type Settings,
  updateSettings,
} from "@haru/agent-sdk";
import { openMemoryIndex } from "../memory/search/index.ts";
import { codeHash } from "../programs/code-hash.ts";
import { forgetVariables } from "../programs/variables.ts";
import { withSkillsLocked } from "./install.ts";
import { type Home, type Installed, memoryFile, requireInstalled, skillsFolder, usersOf } from "./installed.ts";

export interface Removal {
  /** What would go, and what would stay. */
  lines: string[];
  carryOut(): Promise<void>;
}

export async function planRemoval(home: Home, id: string): Promise<Removal> {
  const skill = await requireInstalled(home, id);
  const { folder, reading } = skill;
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
      await forgetApprovals(home, skill);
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

async function forgetApprovals({ haruHome }: Home, { id, folder, reading }: Installed): Promise<void> {
  const hash = reading && (await codeHash({ manifest: reading.manifest, source: { folder }, dataFolder: folder }));
  if (hash) await new Ledger(haruHome, "allowed-skills.json", "everywhere").remove(`${id} ${hash}`);
  const isIts = (rule: Json): boolean => String(rule).replace(/\s/g, "") === `RunSkill(${id})`;
  if (!allowRulesOf(await loadSettings(haruHome)).rules.some(isIts)) return;
  await updateSettings(haruHome, (settings) => {
    const { permissions, rules } = allowRulesOf(settings);
    return { ...settings, permissions: { ...permissions, allow: rules.filter((rule) => !isIts(rule)) } };
  });
}

function allowRulesOf(settings: Settings): { permissions: JsonObject; rules: Json[] } {
  const permissions = "permissions" in settings && isJsonObject(settings.permissions) ? settings.permissions : {};
  return { permissions, rules: Array.isArray(permissions.allow) ? permissions.allow : [] };
}
