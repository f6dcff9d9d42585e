import { createHash } from "node:crypto";
import { closeSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ConfigError, headOf, messageOf } from "@haru/agent-core";
import { reminder } from "../../context/reminder.ts";
import { fileWithId, listHere, type SessionListing } from "../catalogue.ts";
import { type Entry, TIMELINE_VERSION } from "../entries.ts";
import { lockPathOf, namePathOf, SESSION_ID, sessionPath, sessionsFolder } from "../locations.ts";
import { SessionLock } from "../session-lock.ts";
import { entriesOf } from "../views.ts";
import { type Chain, readChain } from "./chain.ts";
import { Converter, typedText } from "./convert.ts";
import { claudeTranscriptsNear } from "./locate.ts";
import { linesOf, messageBlocksOf, recordIn, stringOf } from "./records.ts";

interface Place {
  haruHome: string;
  cwd: string;
}

export interface ImportReport {
  id: string;
  /** `copy`: the transcript has changed since an earlier import, which is left as it is. */
  outcome: "imported" | "copy" | "unchanged";
  name?: string;
  prompts: number;
  calls: number;
  /** It begins with Claude Code's summary of what came earlier. */
  isCompacted: boolean;
  damagedLines: number;
}

const MAX_TEXT_LENGTH = 200;

/** Makes a session of this project from one of Claude Code's transcripts, which is only read. */
export async function importSession(path: string, place: Place): Promise<ImportReport> {
  const chain = await chainIn(path);
  const { id, outcome } = await chooseId(chain, place.haruHome);
  const title = headOf(chain.title.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_TEXT_LENGTH)
    .toWellFormed()
    .normalize();
  // A name that two sessions share finds neither.
  const name = (outcome === "imported" && title) || undefined;
  const entries = await entriesFor(chain, id, name, place.cwd);
  if (!entries.some(({ type }) => type === "prompt" || type === "reply" || type === "compaction")) throw empty(path);

  const earlier = fileWithId(place.haruHome, id);
  if (earlier) listHere(earlier, place, () => {});
  else save(entries, id, name, place);
  return {
    id,
    outcome,
    name,
    prompts: entriesOf(entries, "prompt").length,
    calls: entriesOf(entries, "result").length,
    isCompacted: entries.some(({ type }) => type === "compaction"),
    damagedLines: chain.damagedLines,
  };
}

/** This project's transcripts, newest first. Each is read only as far as its first prompt. */
export async function listClaudeSessions(claudeHome: string, cwd: string): Promise<SessionListing[]> {
  const listings: SessionListing[] = [];
  for (const transcript of claudeTranscriptsNear(claudeHome, cwd)) {
    for await (const line of linesOf(transcript.path)) {
      const record = recordIn(line);
      if (record?.type !== "user" || record.isSidechain || record.isMeta) continue;
      const text = messageBlocksOf(record)
        .map((block) => typedText(stringOf(block.text)))
        .find(Boolean);
      // Every session that follows another begins with this.
      if (!text || text === "/clear") continue;
      // The project may have begun in a folder that only shares its name here.
      const began = stringOf(record.cwd).normalize();
      const isOwn = !began || `${began}/`.startsWith(`${cwd.normalize()}/`);
      if (isOwn) listings.push({ ...transcript, cwd, firstPrompt: headOf(text, MAX_TEXT_LENGTH) });
      break;
    }
  }
  return listings;
}

async function chainIn(path: string): Promise<Chain> {
  let chain: Chain | undefined;
  try {
    if (!statSync(path).isFile()) throw new Error("it is not a file");
    chain = await readChain(path);
  } catch (error) {
    throw new ConfigError(`Cannot read ${path}: ${messageOf(error)}`);
  }
  if (!chain) throw empty(path);
  return chain;
}

function empty(path: string): ConfigError {
  return new ConfigError(`${path} holds no Claude Code conversation. A subagent's transcript cannot be imported.`);
}

/** The first import keeps Claude Code's id. A later state of the transcript has one of its own, the same each time. */
async function chooseId(chain: Chain, haruHome: string): Promise<Pick<ImportReport, "id" | "outcome">> {
  const hex = createHash("sha256").update(markOf(chain)).digest("hex");
  const derived = hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
  if (fileWithId(haruHome, derived)) return { id: derived, outcome: "unchanged" };
  const id = SESSION_ID.test(chain.sessionId.toLowerCase()) ? chain.sessionId.toLowerCase() : derived;
  const earlier = fileWithId(haruHome, id);
  if (!earlier) return { id, outcome: "imported" };
  const keys = `"keys":${JSON.stringify([markOf(chain)])}`;
  for await (const line of linesOf(earlier.path)) if (line.includes(keys)) return { id, outcome: "unchanged" };
  return { id: derived, outcome: "copy" };
}

function markOf({ sessionId, leaf }: Chain): string {
  return `claude-code:${sessionId}:${leaf}`;
}

async function entriesFor(chain: Chain, sessionId: string, name: string | undefined, cwd: string): Promise<Entry[]> {
  const timeline = new Converter(cwd);
  timeline.add({ type: "session", version: TIMELINE_VERSION, sessionId, cwd });
  if (name) timeline.add({ type: "name", name });
  await timeline.convert(chain.records);
  if (chain.earlierOutsideTool) timeline.addOutsideText(chain.earlierOutsideTool);
  const elsewhere =
    chain.cwd && chain.cwd !== cwd ? ` It was last working in ${chain.cwd}; you now work in ${cwd}.` : "";
  const note =
    `The conversation above took place in Claude Code.${elsewhere} Use only the tools that you are offered now. ` +
    "Its background jobs and subagents are gone. Read a file again before you change it.";
  const content = [reminder(note)];
  timeline.add({
    type: "context",
    topic: "import",
    keys: [markOf(chain)],
    message: { role: "user", source: "context", content },
  });
  return timeline.entries;
}

/** The session appears whole or not at all. */
function save(entries: Entry[], id: string, name: string | undefined, { haruHome, cwd }: Place): void {
  const path = sessionPath(sessionsFolder(haruHome, cwd), id);
  const draft = `${path}.part`;
  const lock = new SessionLock(lockPathOf(haruHome, id));
  if (!lock.take()) throw new ConfigError(`Session ${id} is open in another haru.`);
  try {
    if (fileWithId(haruHome, id)) throw new ConfigError(`Another haru has just made the session ${id}.`);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const descriptor = openSync(draft, "w", 0o600);
    try {
      for (const entry of entries) writeFileSync(descriptor, `${JSON.stringify(entry)}\n`);
    } finally {
      closeSync(descriptor);
    }
    if (name) writeFileSync(namePathOf(path), name, { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
    lock.release();
  }
}
