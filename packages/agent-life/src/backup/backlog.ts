import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { writePrivate } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { Store, serveFolder, storePath } from "../serve/store.ts";
import { isDamage } from "./about.ts";
import type { Mover } from "./paths.ts";

// The old machine goes on after the backup, and whatever was waiting then is its to do.

/** It is there from a restore until the service's first start. */
function markOf(haruHome: string): string {
  return join(serveFolder(haruHome), "restored.json");
}

/** Gives up the messages that were waiting to be answered or sent, and moves the chats' projects. */
export async function dropBacklog(haruHome: string, move: Mover): Promise<void> {
  await writePrivate(markOf(haruHome), `${JSON.stringify({ version: 1 })}\n`);
  // Without its place in each chat, Discord is read from the present on.
  await rm(join(haruHome, "channels", "discord.json"), { force: true });
  if (!existsSync(storePath(haruHome))) return;
  try {
    dropMessages(haruHome, move);
  } catch (error) {
    if (!isDamage(error)) throw error;
    await rm(storePath(haruHome));
  }
}

function dropMessages(haruHome: string, move: Mover): void {
  using store = new Store(haruHome);
  store.run("UPDATE inbox SET status = 'done', text = '', quoted = NULL WHERE status != 'done'");
  store.run("UPDATE outbox SET status = 'unknown', detail = 'left to the old machine' WHERE status = 'waiting'");
  store.run("UPDATE outbox SET text = ''");
  const chats = store.all<{ id: number; project: string }>(
    "SELECT rowid AS id, project FROM chats WHERE project != ''",
  );
  for (const { id, project } of chats) store.run("UPDATE chats SET project = ? WHERE rowid = ?", move(project), id);
}

/** At the first start after a restore, passes over what has come due, and gives a line for the log. */
export async function skipBacklog(home: Home): Promise<string | undefined> {
  if (!existsSync(markOf(home.haruHome))) return undefined;
  const said = await (await import("./skip-due.ts")).skipDue(home);
  await rm(markOf(home.haruHome), { force: true });
  return said;
}
