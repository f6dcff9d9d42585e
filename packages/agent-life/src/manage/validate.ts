import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText, isJsonObject, messageOf } from "@haru/agent-sdk";
import { checkArguments } from "../programs/arguments.ts";
import type { Reading } from "../programs/manifest.ts";
import { programOf, readManifestFile } from "../programs/read-program.ts";
import type { Example, Manifest } from "../programs/types.ts";
import { type Files, withTemporaryFolder, writeFiles } from "./files.ts";
import type { SkillsHome } from "./installed.ts";
import { builtInNamed, manifestIn } from "./installed.ts";
import { syntaxProblems } from "./syntax.ts";

/** With no problems, there is a reading. */
export interface Inspection {
  reading?: Reading;
  /** Each begins with a file's name. */
  problems: string[];
}

/** Finds what is wrong with the skill in a folder. It runs none of its code, and parses it only if asked. */
export async function inspect(folder: string, home: SkillsHome, { parses = false } = {}): Promise<Inspection> {
  const file = (await manifestIn(folder)) ?? join(folder, "skill.yaml");
  const linesOf = (error: unknown): string[] => messageOf(error).replaceAll(`${folder}/`, "").split("\n");
  let reading: Reading;
  try {
    reading = await readManifestFile(file, home.locale, new Map());
  } catch (error) {
    return { problems: linesOf(error) };
  }
  const { manifest, overrides } = reading;
  const problems = [
    ...reading.problems,
    ...groupProblems(manifest),
    ...manifest.examples.flatMap(problemsIn(manifest)),
  ];
  if (!overrides && (await builtInNamed(home, manifest.id))) {
    problems.push(`id: ${manifest.id} is a built-in skill; add override: true to replace it`);
  }
  const found = await programOf(file, { ...reading, problems }).then(() => [], linesOf);
  const hasEntry = !found.some((problem) => /^[^:]+: (entry|runtime):/.test(problem));
  if (!hasEntry) return { reading, problems: found };
  const unparsed = parses ? await syntaxProblems(folder, manifest, home.env) : [];
  return { reading, problems: [...found, ...unparsed, ...(await handlerProblems(folder, manifest))] };
}

export function inspectFiles(files: Files, home: SkillsHome): Promise<Inspection> {
  return withTemporaryFolder(home.env, async (folder) => {
    await writeFiles(folder, files);
    return inspect(folder, home);
  });
}

function groupProblems({ invocation, inputSchema: { properties } }: Manifest): string[] {
  return invocation.patterns.flatMap((pattern, index) =>
    [...pattern.matchAll(/(?<!\\)\(\?<(\w+)>/g)]
      .filter(([, name = ""]) => !isJsonObject(properties) || !Object.hasOwn(properties, name))
      .map(([, name]) => `invocation.patterns[${index}]: the group ${name} is not a property of input.schema`),
  );
}

function problemsIn(manifest: Manifest): (example: Example, index: number) => string[] {
  return ({ ai, args, expect }, index) => {
    const strangers = Object.keys(ai).filter((id) => !manifest.aiSteps.some((step) => step.id === id));
    const problems = strangers.map((id) => `examples[${index}].ai: ${id} is not among ai_steps`);
    if (expect.status === "error") return problems;
    try {
      const { missing } = checkArguments(manifest, args);
      return [...problems, ...missing.map((name) => `examples[${index}].args: ${name} is required`)];
    } catch (error) {
      return [...problems, `examples[${index}].args: ${messageOf(error)}`];
    }
  };
}

/** Only running the code can show that it has the handler. Reading can show that it has not. */
async function handlerProblems(folder: string, { entry, handler }: Manifest): Promise<string[]> {
  const code = await decodeText(await readFile(join(folder, entry)));
  const mayHaveIt =
    code.split(/[^\p{L}\p{N}_$]+/u).includes(handler) || /(export|import)\s*\*|export default/.test(code);
  return mayHaveIt ? [] : [`${entry}: has no function ${handler}`];
}
