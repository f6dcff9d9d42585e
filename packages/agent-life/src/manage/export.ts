import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ConfigError, decodeText, kindAt } from "@haru/agent-sdk";
import { writeFile } from "atomically";
import { declaredVariables } from "../programs/variables.ts";
import { ABOUT, pack } from "./archive.ts";
import { filesOf, staysBehind } from "./files.ts";
import type { SkillsHome } from "./installed.ts";
import { memoryFile, requireInstalled, usersOf } from "./installed.ts";
import { placedIn, readPortable } from "./portable.ts";
import { inspect } from "./validate.ts";

/** A shorter value may be in a file by chance. */
const SHORTEST_SECRET = 6;

/** Writes a skill's archive, and gives the lines that say what it holds. */
export async function exportSkill(
  home: SkillsHome,
  id: string,
  { file, withData, overwrites }: { file: string; withData: boolean; overwrites: boolean },
): Promise<string[]> {
  const { folder } = await requireInstalled(home, id);
  const { reading, problems } = await inspect(folder, home);
  if (!reading || problems.length > 0) throw new ConfigError([`${id} has problems:`, ...problems].join("\n"));
  if (kindAt(file) === "folder") throw new ConfigError(`${file} is a folder. Name a file.`);
  if (existsSync(file) && !overwrites) throw new ConfigError(`${file} exists. Name another file, or add --force.`);
  const { manifest } = reading;

  const { files, shared, rest, links } = await readPortable(folder, withData, home.env);
  // Data that is kept on another disk is still the skill's.
  const linked = links.includes("data") ? await readPortable(join(folder, "data"), true, home.env) : undefined;
  const stored = memoryFile(home, manifest.memory.namespace);
  const hasMemory = withData && existsSync(stored);
  const sharers = hasMemory ? await usersOf(home, manifest.memory.namespace, folder) : [];
  const memory = hasMemory && sharers.length === 0 ? await decodeText(await readFile(stored)) : undefined;
  const about = filesOf({ [ABOUT]: `${JSON.stringify({ version: 1, memory }, null, 2)}\n` });
  const all = new Map([
    ...placedIn(id, files),
    ...placedIn(`${id}/data`, linked?.files ?? new Map()),
    ...placedIn("_shared", shared),
  ]);

  // The value in the environment hides the stored one, and either may have been written down.
  const values = await Promise.all([home.env, {}].map((env) => declaredVariables(manifest, home.haruHome, env)));
  const searched = new Map([...all, ...filesOf({ [stored]: memory ?? "" })]);
  for (const [name, value] of values.flatMap((each) => [...each])) {
    if (value.length < SHORTEST_SECRET || manifest.requiredEnv.some((each) => each.name === name && each.isPlain))
      continue;
    const forms = [value, JSON.stringify(value).slice(1, -1)];
    const [holder] = [...searched].find(([, { bytes }]) => forms.some((form) => bytes.includes(form))) ?? [];
    if (holder) {
      throw new Error(
        `Not exported: ${holder} holds the value of ${name}. Take it out, or if it is data, add --no-data.`,
      );
    }
  }

  await writeFile(file, await pack(new Map([...about, ...all]), home.env), { mode: 0o600 });
  const left = [...rest.filter(staysBehind), ...links.filter((path) => path !== "data")];
  return [
    `Exported ${id} to ${file}, ${withData ? "with its data and history" : "without its data"}.`,
    ...(left.length > 0 ? [`Left out: ${left.join(", ")}`] : []),
    ...(sharers.length > 0 ? [`Its memory is left out, since it is shared with ${sharers.join(", ")}.`] : []),
  ];
}
