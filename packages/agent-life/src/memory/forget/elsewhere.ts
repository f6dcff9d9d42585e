import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { decodeText, type Homes, listSessions, type SessionListing } from "@haru/agent-sdk";
import { namesIn } from "../../files/disk.ts";
import { journalPath } from "../promotion/journal.ts";
import { filesUnder, type Holds, parsedOrSame, textsIn } from "./trace.ts";

const MAX_FILE_BYTES = 8 * 2 ** 20;
/** Programs, copies of projects, and what is dealt with in another way. */
const SKIPPED_FOLDERS = ["sessions", "checkpoints", "plugins", "locks", "index", "serve"];
const SKIPPED_NAMES = /^(node_modules|\.venv|\.git|__pycache__|history\.db.*)$/;

/** The sessions whose timeline, name, saved output or subagents hold it. */
export async function sessionsHolding(haruHome: string, holds: Holds): Promise<SessionListing[]> {
  const holding: SessionListing[] = [];
  for (const session of await listSessions({ haruHome })) {
    let isFound = holds(session.name ?? "");
    for (const path of [session.path, ...filesUnder(session.path.replace(/\.jsonl$/, ""), () => false)]) {
      isFound ||= await hasLine(path, holds);
    }
    if (isFound) holding.push(session);
  }
  return holding;
}

/** Files that still hold it, and that are not haru's to edit: Claude Code's memory, a skill's own files, and the like. */
export async function filesHolding({ haruHome, claudeHome }: Homes, holds: Holds): Promise<string[]> {
  const skipped = [journalPath(haruHome), ...SKIPPED_FOLDERS.map((name) => join(haruHome, name))];
  const projects = join(claudeHome, "projects");
  const paths = [
    ...filesUnder(haruHome, (name, path) => SKIPPED_NAMES.test(name) || skipped.includes(path)),
    ...namesIn(projects).flatMap((name) => filesUnder(join(projects, name, "memory"), () => false)),
    ...[join(claudeHome, "CLAUDE.md")].filter((path) => existsSync(path)),
  ];
  const holding: string[] = [];
  for (const path of paths.filter((each) => statSync(each).size <= MAX_FILE_BYTES)) {
    if (textsIn(parsedOrSame(await decodeText(readFileSync(path))), false).some(holds)) holding.push(path);
  }
  return holding;
}

async function hasLine(path: string, holds: Holds): Promise<boolean> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input })) {
      if (textsIn(parsedOrSame(line), false).some(holds)) return true;
    }
    return false;
  } finally {
    input.destroy();
  }
}
