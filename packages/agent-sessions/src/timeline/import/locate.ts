import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ConfigError } from "@haru/agent-core";
import type { Homes } from "../../settings/homes.ts";
import { fileWithId } from "../catalogue.ts";
import { SESSION_ID, sessionIdOf, sessionPath } from "../locations.ts";

export interface ClaudeTranscript {
  id: string;
  path: string;
  modified: Date;
}

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

/** The file of one of Claude Code's sessions, in any project. */
export function claudeTranscriptPath(claudeHome: string, id: string): string | undefined {
  const wanted = id.trim().toLowerCase();
  if (!SESSION_ID.test(wanted)) return undefined;
  const root = join(claudeHome, "projects");
  return namesIn(root)
    .map((name) => sessionPath(join(root, name), wanted))
    .find(existsSync);
}

/** Says how to import the session, if only Claude Code has this id. */
export function refuseUnimported(idOrName: string | undefined, { haruHome, claudeHome }: Homes): void {
  const id = idOrName?.trim().toLowerCase() ?? "";
  if (!SESSION_ID.test(id) || fileWithId(haruHome, id) || !claudeTranscriptPath(claudeHome, id)) return;
  throw new ConfigError(`That session is Claude Code's. Bring it in first: haru sessions import ${id}`);
}

/** Newest first. Projects whose paths differ only in punctuation or non-Latin letters share a folder, and are all here. */
export function claudeTranscriptsNear(claudeHome: string, cwd: string): ClaudeTranscript[] {
  const root = join(claudeHome, "projects");
  const own = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  const isOwn = (name: string): boolean =>
    own.length > LONGEST_NAME ? name.startsWith(own.slice(0, LONGEST_NAME)) : name === own;
  const transcripts = namesIn(root)
    .filter(isOwn)
    .flatMap((folder) =>
      namesIn(join(root, folder)).flatMap((name) => {
        const [id, path] = [sessionIdOf(name), join(root, folder, name)];
        const stats = statSync(path, { throwIfNoEntry: false });
        return id && stats?.isFile() ? { id, path, modified: stats.mtime } : [];
      }),
    );
  return transcripts.sort((a, b) => b.modified.getTime() - a.modified.getTime());
}

function namesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
}
