import { readFile, realpath } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import type { JsonObject } from "@haru/agent-core";
import { spelledOut } from "@haru/agent-sessions";
import { readDefinition } from "../skills/read-definition.ts";
import { byPlainKey } from "../skills/skill.ts";
import { childrenOf, isFolder, skillFileIn } from "./files.ts";
import type { Contents } from "./read-plugin.ts";

/** A whole line for each thing that a plugin would run or connect to without the model's asking. */
export async function programsOf(contents: Contents): Promise<string[]> {
  const { root, hooks, servers, binFolder } = contents;
  const lines = [
    ...hooks.map(({ event, matcher, handler }) => `hook ${event}${matcher ? ` (${matcher})` : ""}: ${wholly(handler)}`),
    ...Object.entries(servers).map(([name, entry]) => `server ${name}: ${JSON.stringify(entry)}`),
    ...(binFolder ? childrenOf(binFolder, root) : []).map((path) => `program on PATH: ${basename(path)}`),
  ];
  for (const path of Object.values(await markdownOf(contents)).flat()) {
    // Read as the skills are, so that no way of saving the file hides a hook. One that cannot be read is never loaded.
    const file = await readDefinition(path).catch(() => undefined);
    const declared = file && byPlainKey(file.data).hooks;
    if (declared) lines.push(`hooks in ${relative(root, path)}: ${JSON.stringify(declared)}`);
  }
  // Options are part of what runs, and a default is the plugin's own choice.
  for (const [key, option] of lines.length > 0 ? Object.entries(contents.about.userConfig ?? {}) : []) {
    if (option.default !== undefined) lines.push(`option ${key}: ${JSON.stringify(option.default)} by default`);
  }
  return lines.map((line) => spelledOut(line));
}

/** The files of a plugin's skills, commands and agents. */
export async function markdownOf(contents: Contents): Promise<Record<"skills" | "commands" | "agents", string[]>> {
  const filesIn = async (paths: string[], seen = new Set<string>()): Promise<string[]> => {
    const files: string[] = [];
    for (const path of paths) {
      const real = await realpath(path);
      if (seen.has(real)) continue;
      const children = childrenOf(path, contents.root).filter((child) => isFolder(child) || /\.md$/i.test(child));
      files.push(...(isFolder(path) ? await filesIn(children, seen.add(real)) : [path]));
    }
    return files;
  };
  return {
    skills: contents.skillFolders.flatMap((folder) => skillFileIn(folder, contents.root) ?? []),
    commands: await filesIn(contents.commandPaths),
    agents: await filesIn(contents.agentPaths),
  };
}

/** Of a new copy's files, those that a program might run and that the old copy does not have as they are. */
export async function changedCode(names: string[], fresh: string, old: string, programs: string[]): Promise<string[]> {
  const isProse = (name: string): boolean =>
    /\.md$|^\.claude-plugin\/\w+\.json$/i.test(name) && !programs.some((line) => line.includes(basename(name)));
  const bytesIn = (root: string, name: string): Promise<Buffer> =>
    readFile(join(root, name)).catch(async () => {
      const target = await realpath(join(root, name)).catch(() => root);
      return Buffer.from(`\0${relative(root, target)}`);
    });
  const changed: string[] = [];
  for (const name of names.filter((each) => !isProse(each))) {
    if (!(await bytesIn(fresh, name)).equals(await bytesIn(old, name))) changed.push(name);
  }
  return changed;
}

function wholly(handler: JsonObject): string {
  const { type, command, timeout: _timeout, ...rest } = handler;
  return type === "command" && Object.keys(rest).length === 0 ? String(command) : JSON.stringify(handler);
}
