import { mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { ConfigError, findSession, isInside, locateHomes, type SessionListing } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import { chatFolder } from "./folder.ts";

/** A folder as a chat stores and shows it, which holds when the home moves. Null is the chats' own. */
export function projectOf({ env }: Home, folder: string): string | null {
  if (folder === chatFolder(env)) return null;
  const { userHome } = locateHomes(env);
  return isInside(userHome, folder) ? join("~", relative(userHome, folder)) : folder;
}

export function folderOf({ env }: Home, project: string | null): string {
  if (project !== null) return project.replace(/^~(?=\/|$)/, () => locateHomes(env).userHome);
  mkdirSync(chatFolder(env), { recursive: true, mode: 0o700 });
  return chatFolder(env);
}

/** Undefined for one that was deleted, or in which nothing was ever said. */
export function savedSession({ haruHome, env }: Home, id: string | null): SessionListing | undefined {
  try {
    return id === null ? undefined : findSession(id, { haruHome, cwd: chatFolder(env) });
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}
