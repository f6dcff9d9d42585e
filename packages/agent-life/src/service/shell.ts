import type { Home } from "../home.ts";
import { installedSkills, openHome } from "../manage/installed.ts";
import { addressVariables, keyVariables, PLAIN, pick, storedVariables, type Variables } from "./variables.ts";

/**
 * What haru takes from this shell, and a service would therefore lack. `plain` may go into a unit, which others can read.
 * `unstored` is the rest, unless the service has that very value already.
 */
export async function shellVariables({ haruHome, env }: Home): Promise<{ plain: Variables; unstored: Variables }> {
  const skills = await installedSkills(await openHome(env));
  const declared = skills.flatMap(({ reading }) => (reading?.isEnabled ? reading.manifest.requiredEnv : []));
  const names = [...(await keyVariables(haruHome)), ...addressVariables(), ...declared.map(({ name }) => name)];
  const stored = await storedVariables(haruHome);
  const unstored = names.filter((name) => !PLAIN.includes(name) && stored[name] !== env[name]);
  return { plain: pick(env, PLAIN), unstored: pick(env, unstored) };
}
