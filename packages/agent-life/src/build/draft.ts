import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CommandContext } from "@haru/agent-sdk";
import { stringify } from "yaml";
import { type Files, filesOf, snapshot, temporaryFolder, writeFiles } from "../manage/files.ts";
import type { SkillsHome } from "../manage/installed.ts";
import { builtInNamed, findInstalled, installedSkills, isReserved, skillsFolder } from "../manage/installed.ts";
import { exampleProblems } from "../manage/run-examples.ts";
import { inspectFiles } from "../manage/validate.ts";
import type { Reading } from "../programs/manifest.ts";
import type { Assignment } from "./guide.ts";

export interface Draft extends Omit<Assignment, "feedback"> {
  home: SkillsHome;
  /** Of the skill that is being changed. */
  id?: string;
  /** That skill as it was when it was copied. */
  original?: { folder: string; files: Files };
}

/** The draft at one moment, and valid. */
export interface Version {
  files: Files;
  reading: Reading;
}

const USAGE = "Usage: /build DESCRIPTION, or /build ID CHANGE";

/** Makes the draft's folder, outside the project and haru's home. Gives undefined if the user backs out. */
export async function openDraft(home: SkillsHome, typed: string, context: CommandContext): Promise<Draft | undefined> {
  const { host, ask, choose, signal } = context;
  const [, word = "", rest = ""] = /^\/?(\S*?)[:,]?(?:\s+(.*))?$/s.exec(typed.trim()) ?? [];
  const installed = await findInstalled(home, word);
  const builtIn = installed ? undefined : await builtInNamed(home, word);
  const id = installed || builtIn ? word : undefined;

  if (builtIn && choose) {
    const options = [{ label: "Keep the built-in skill" }, { label: "Write a replacement" }];
    const details = ["A replacement is written from scratch. Removing it brings the built-in skill back."];
    if ((await choose({ title: `${id} is a built-in skill`, details, options }, signal)) !== 1) return undefined;
  }
  let wish: string | undefined = id ? rest : typed.trim();
  if (!wish) {
    if (!ask) throw new Error(USAGE);
    const title = id ? `What should change in ${id}?` : "What should the skill do?";
    wish = (await ask({ title, options: [], isExpected: true }, signal))?.join(" ").trim();
  }
  if (!wish) return undefined;

  const original = installed && { folder: installed.folder, files: (await snapshot(installed.folder)).files };
  const manifest = builtIn && stringify({ ...builtIn.manifest, runtime: "typescript", override: true });
  const folder = await temporaryFolder(home.env, "build");
  await writeFiles(folder, original?.files ?? filesOf(manifest ? { "skill.yaml": manifest } : {}));
  const commands = host.commands().flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  const takenIds = [...new Set([...commands, ...(await installedSkills(home)).map((skill) => skill.id)])];
  return { home, folder, wish, id, original, takenIds, start: original ? "copy" : builtIn ? "built-in" : "nothing" };
}

/** Reads the draft, and throws with all that is wrong with it. */
export async function versionOf(draft: Draft): Promise<Version> {
  const { files, links, rest } = await snapshot(draft.folder);
  const { reading, problems } = await inspectFiles(files, draft.home);
  problems.push(...links.map((path) => `${path}: a link cannot be installed`));
  if (rest.includes("data")) problems.push("data: is not installed; let the code make what it keeps there");
  if (reading) problems.push(...exampleProblems(reading.manifest), ...(await idProblems(draft, reading.manifest.id)));
  if (!reading || problems.length > 0) throw new Error(["The draft is not valid.", ...problems].join("\n"));
  return { files, reading };
}

async function idProblems({ id: kept, takenIds, home }: Draft, id: string): Promise<string[]> {
  if (kept !== undefined) return id === kept ? [] : [`skill.yaml: id: must stay ${kept}`];
  const isTaken =
    takenIds.includes(id) || (await isReserved(home, id)) || (id && existsSync(join(skillsFolder(home), id)));
  return isTaken ? [`skill.yaml: id: ${id} is taken; choose another`] : [];
}
