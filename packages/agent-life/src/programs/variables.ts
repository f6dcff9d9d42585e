import {
  ConfigError,
  type Environment,
  loadSettings,
  readJsonFile,
  secretVariables,
  updateJsonFile,
} from "@haru/agent-sdk";
import { credentialsFile } from "../files/credentials.ts";
import type { Manifest, Program } from "./types.ts";

/** The declared variables that have a value: the environment's, or else the one stored for this skill. */
export async function declaredVariables(
  { id, requiredEnv }: Manifest,
  haruHome: string,
  env: Environment,
): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  if (requiredEnv.length === 0) return values;
  const stored = new Map(Object.entries((await readJsonFile(credentialsFile(haruHome, "skills"))).skills?.[id] ?? {}));
  // The user exported these for haru, not for whichever skill names them.
  const modelKeys = secretVariables(await loadSettings(haruHome));
  for (const { name } of requiredEnv) {
    const exported = modelKeys.includes(name) || !Object.hasOwn(env, name) ? undefined : env[name];
    const value = [exported, stored.get(name)].find((each) => each?.trim());
    if (value !== undefined) values.set(name, value);
  }
  return values;
}

export function unsetVariables({ requiredEnv }: Manifest, values: Map<string, string>): Manifest["requiredEnv"] {
  return requiredEnv.filter(({ name, optional }) => !optional && !values.has(name));
}

/** The variables without which the skill will not start. */
export async function missingVariables(
  { manifest }: Program,
  haruHome: string,
  env: Environment,
): Promise<Manifest["requiredEnv"]> {
  return unsetVariables(manifest, await declaredVariables(manifest, haruHome, env));
}

export async function storeVariable(haruHome: string, skillId: string, name: string, value: string): Promise<void> {
  if (!value.trim()) throw new ConfigError(`${name} cannot be blank.`);
  if (value.includes("\0")) throw new ConfigError(`${name} cannot hold a NUL character.`);
  await updateJsonFile(credentialsFile(haruHome, "skills"), (stored) => ({
    ...stored,
    skills: { ...stored.skills, [skillId]: { ...stored.skills?.[skillId], [name]: value.trim() } },
  }));
}

/** For when a skill is removed, so that a later one with its id does not inherit them. */
export async function forgetVariables(haruHome: string, skillId: string): Promise<void> {
  if (!Object.hasOwn((await readJsonFile(credentialsFile(haruHome, "skills"))).skills ?? {}, skillId)) return;
  await updateJsonFile(credentialsFile(haruHome, "skills"), (stored) => ({
    ...stored,
    skills: Object.fromEntries(Object.entries(stored.skills ?? {}).filter(([id]) => id !== skillId)),
  }));
}
