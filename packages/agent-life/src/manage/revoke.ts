import { isJsonObject, type Json, type JsonObject, loadSettings, type Settings, updateSettings } from "@haru/agent-sdk";
import { approvalsOf } from "../programs/approvals.ts";
import type { SkillsHome } from "./installed.ts";
import { builtInNamed, requireInstalled } from "./installed.ts";

/** Takes back the "always" for every version of a skill, and the user's own allow rule that names it. */
export async function revokeSkill(home: SkillsHome, id: string): Promise<void> {
  const { haruHome } = home;
  if (!(await builtInNamed(home, id))) await requireInstalled(home, id);
  await approvalsOf(haruHome, id).clear();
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
