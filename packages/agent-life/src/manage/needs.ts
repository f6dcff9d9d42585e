import type { Reading } from "../programs/manifest.ts";
import { type Files, isData, usesShared } from "./files.ts";
import type { SkillsHome } from "./installed.ts";
import { builtInNamed, usersOf } from "./installed.ts";

const SKILL_CALL = /skills\s*\.\s*run\(\s*(?:id\s*=\s*)?(?:(["'`])([a-z][a-z0-9-]*)\1)?/g;

/** What a skill asks for and answers to, a line each. `folder` is that of the version that is installed. */
export async function describeNeeds(
  home: SkillsHome,
  reading: Reading,
  files: Files,
  folder?: string,
): Promise<string[]> {
  const { id, runtime, requiredEnv, memory, aiSteps, invocation, outputs, ...manifest } = reading.manifest;
  const rights = memory.read && memory.write ? "reads and writes" : memory.write ? "writes" : "reads";
  const sharers = await usersOf(home, memory.namespace, folder);
  const code = [...files].filter(([path]) => !isData(path) && /\.([cm]?[jt]s|py)$/.test(path));
  const called = code.flatMap(([, { bytes }]) => [...bytes.toString().matchAll(SKILL_CALL)].map((call) => call[2]));
  const commands = [id, invocation.command?.replace(/^\//, "") ?? id].map((name) => `/${name}`);
  const list = (label: string, items: string[]): string | false =>
    items.length > 0 && `${label}: ${[...new Set(items)].join(", ")}`;
  const variables = (areOptional: boolean): string[] =>
    requiredEnv.flatMap(({ name, optional }) => (optional === areOptional ? name : []));
  const quoted = (text: string): string => JSON.stringify(text);

  const lines = [
    `Runtime: ${runtime}, with your own access to files and the network`,
    (await builtInNamed(home, id)) && `Takes the place of the built-in skill ${id}`,
    !reading.isEnabled && "Switched off, by enabled: false",
    manifest.hasSideEffect ? "Side effect: yes" : "Side effect: none declared",
    manifest.bringsOutsideText && "Brings in text that strangers wrote",
    list("Variables", variables(false)),
    list("Optional variables", variables(true)),
    (memory.read || memory.write) && `Memory: ${rights} ${memory.namespace}`,
    (memory.read || memory.write) && list("Shares that memory with", sharers),
    ...aiSteps.map((step) => `AI step: ${step.id} ${quoted(step.purpose)}${step.model ? ` (${step.model})` : ""}`),
    list(
      "Saves",
      outputs.map(({ path, filename }) => (path ? `${path}/${filename}` : filename)),
    ),
    list(
      "Other skills",
      called.flatMap((each) => each ?? []),
    ),
    called.includes(undefined) && "Calls other skills that it chooses as it runs",
    usesShared(files) && "Uses the code in _shared",
    list("Commands", commands),
    list("Phrases", invocation.phrases.map(quoted)),
    ...invocation.patterns.map((pattern) => `Pattern: ${pattern}`),
    list("Hints", invocation.hints.map(quoted)),
  ];
  // A line break in a value must not pass for another line of this list.
  return lines.flatMap((line) => (line ? line.replace(/\s+/g, " ") : []));
}
