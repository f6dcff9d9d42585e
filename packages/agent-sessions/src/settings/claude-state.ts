import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText, type Json, type JsonObject, objectOf } from "@haru/agent-core";
import { repositoryOf } from "../repository.ts";
import type { Homes } from "./homes.ts";

const WHOLE_PARSE_BYTES = 256 * 1024;

/** What Claude Code's state file says about servers: for all projects, and for this one. */
export interface ClaudeState {
  user: JsonObject;
  project: JsonObject;
}

export function claudeStatePath({ userHome, claudeHome }: Homes): string {
  return join(claudeHome === join(userHome, ".claude") ? userHome : claudeHome, ".claude.json");
}

export async function readClaudeState(path: string, folder: string): Promise<ClaudeState | undefined> {
  if (!existsSync(path)) return undefined;
  const bytes = await readFile(path);
  const folders = [...new Set([folder, repositoryOf(folder) ?? folder])];
  const whole = isLargeAndIndented(bytes) ? picked(bytes, folders) : objectOf(JSON.parse(await decodeText(bytes)));
  const projects = folders.map((name) => objectOf(objectOf(whole.projects)[name]));
  // Claude Code files a project under its repository, and older versions under the folder that they started in.
  const servers = Object.assign({}, ...projects.toReversed().map(({ mcpServers }) => objectOf(mcpServers)));
  return { user: whole, project: Object.assign({}, ...projects, { mcpServers: servers }) };
}

function isLargeAndIndented(bytes: Buffer): boolean {
  return bytes.length > WHOLE_PARSE_BYTES && bytes.toString("latin1", 0, 5) === '{\n  "';
}

/** The file grows to many megabytes, so only the parts that matter are parsed. */
function picked(bytes: Buffer, folders: string[]): JsonObject {
  const parsed = (part: Buffer | undefined): Json => (part ? JSON.parse(part.toString()) : {});
  const projects = member(bytes, "projects", 1);
  return {
    mcpServers: parsed(member(bytes, "mcpServers", 1)),
    projects: Object.fromEntries(folders.map((name) => [name, parsed(projects && member(projects, name, 2))])),
  };
}

/** No JSON string holds a raw line break, so indentation shows where an object at this depth begins and ends. */
function member(bytes: Buffer, key: string, depth: number): Buffer | undefined {
  const margin = `\n${"  ".repeat(depth)}`;
  const opening = Buffer.from(`${margin}${JSON.stringify(key)}: {\n`);
  const found = bytes.indexOf(opening);
  if (found === -1) return undefined;
  const start = found + opening.length - 2;
  return bytes.subarray(start, bytes.indexOf(`${margin}}`, start) + margin.length + 1);
}
