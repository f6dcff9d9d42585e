import { readFile, realpath } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { decodeText, type JsonObject } from "@haru/agent-core";
import { parseFrontMatter } from "@haru/agent-sessions";
import { childrenOf, isFolder } from "./files.ts";
import type { Contents } from "./read-plugin.ts";
import { spelledOut } from "./text.ts";

/** A whole line for each thing that a plugin would run or connect to without the model's asking. */
export async function programsOf(contents: Contents): Promise<string[]> {
  const { root, hooks, servers, binFolder } = contents;
  const lines = [
    ...hooks.map(({ event, matcher, handler }) => `hook ${event}${matcher ? ` (${matcher})` : ""}: ${wholly(handler)}`),
    ...Object.entries(servers).map(([name, entry]) => `server ${name}: ${JSON.stringify(entry)}`),
    ...(binFolder ? childrenOf(binFolder, root) : []).map((path) => `program on PATH: ${basename(path)}`),
  ];
  for (const path of Object.values(await markdownOf(contents)).flat()) {
    const { data } = await parseFrontMatter(await decodeText(await readFile(path)));
    for (const [key, value] of Object.entries(data)) {
      if (!value || !/^(hooks|mcp[-_]?servers)$/i.test(key)) continue;
      lines.push(`${key} in ${relative(root, path)}: ${JSON.stringify(value)}`);
    }
  }
  // Options are part of what runs, and a default is the plugin's own choice.
  for (const [key, option] of lines.length > 0 ? Object.entries(contents.about.userConfig ?? {}) : []) {
    if (option.default !== undefined) lines.push(`option ${key}: ${JSON.stringify(option.default)} by default`);
  }
  return lines.map(spelledOut);
}

/** The files of a plugin's skills, commands and agents. */
export async function markdownOf(contents: Contents): Promise<Record<"skills" | "commands" | "agents", string[]>> {
  const filesIn = async (paths: string[], seen = new Set<string>()): Promise<string[]> => {
    const files: string[] = [];
    for (const path of paths) {
      const real = await realpath(path);
      if (seen.has(real)) continue;
      if (isFolder(path)) files.push(...(await filesIn(childrenOf(path, contents.root), seen.add(real))));
      else if (/\.md$/i.test(path)) files.push(path);
    }
    return files;
  };
  return {
    skills: contents.skillFolders.map((folder) => join(folder, "SKILL.md")),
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
