import { ConfigError } from "@haru/agent-sdk";
import { storeVariable } from "../programs/variables.ts";
import type { SkillsHome } from "./installed.ts";
import { requireInstalled } from "./installed.ts";

/** Checks that the skill declares the variable, before anybody is asked for a value. */
export async function variableSetter(
  home: SkillsHome,
  id: string,
  name: string,
): Promise<{ isSecret: boolean; set(value: string): Promise<void> }> {
  const declared = (await requireInstalled(home, id)).reading?.manifest.requiredEnv ?? [];
  const variable = declared.find((each) => each.name === name);
  if (!variable) {
    // The word is not repeated, since it may be a value given in the wrong place.
    const names = declared.map((each) => each.name).join(", ") || "none";
    throw new ConfigError(`${id} declares no such variable. Its required_env has: ${names}.`);
  }
  return { isSecret: !variable.isPlain, set: (value) => storeVariable(home.haruHome, id, name, value) };
}
