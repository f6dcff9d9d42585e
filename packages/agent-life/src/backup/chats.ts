import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { isInside, kindAt, realOrSame } from "@haru/agent-sdk";
import { namesIn } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { chatFolder } from "../serve/folder.ts";
import { CHATS } from "./about.ts";
import { freePath } from "./paths.ts";
import type { Root } from "./survey.ts";

/** The folder in which chats work, unless it is empty or overlaps the home. */
export function chatsRoot({ haruHome, env }: Home): Root[] {
  const [source, home] = [realOrSame(chatFolder(env)), realOrSame(haruHome)];
  const isApart = !isInside(home, source) && !isInside(source, home);
  return isApart && namesIn(source).length > 0 ? [{ source, name: `../${CHATS}` }] : [];
}

/** Every home of one user has the same folder, so one that is in use stays as it is. Gives what to tell the user. */
export async function restoreChats(staged: string, { env }: Home): Promise<string[]> {
  if (!existsSync(staged)) return [];
  const usual = chatFolder(env);
  const isTaken = kindAt(usual) === "file" || namesIn(usual).length > 0;
  const folder = isTaken ? freePath(`${usual}.restored`) : usual;
  // It may be on another disk than the home.
  await cp(staged, realOrSame(folder), { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  return [`The chats' files are in ${folder}${isTaken ? `, since ${usual} has its own` : ""}.`];
}
