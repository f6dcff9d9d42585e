import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ConfigError } from "@haru/agent-core";
import { fileWithId, findSession, latestSession, listHere, type SessionListing } from "./catalogue.ts";
import type { Entry } from "./entries.ts";
import { lockPathOf, outputDirOf, SESSION_ID, sessionPath, sessionsFolder } from "./locations.ts";
import { readSession } from "./read-session.ts";
import { closeOpenTurn } from "./recovery.ts";
import { SessionLock } from "./session-lock.ts";
import { type EntryStore, Timeline } from "./timeline.ts";
import { TimelineFile } from "./timeline-file.ts";

export interface SessionChoice {
  /** Goes on with the project's latest session. */
  continue?: boolean;
  /** Goes on with the session that has this id or name. */
  resume?: string;
  /** Goes on in a copy, and leaves the original as it is. */
  fork?: boolean;
  name?: string;
  /** The UUID of a new session or fork. */
  sessionId?: string;
  /** False saves nothing. */
  persist?: boolean;
}

export interface OpenSessionOptions extends SessionChoice {
  cwd: string;
  haruHome: string;
  /** Where an unsaved session keeps long output. By default, the system's temporary folder. */
  tempDir?: string;
  warn(text: string): void;
}

export interface OpenSession {
  timeline: Timeline;
  /** Undefined when nothing is saved. */
  path: string | undefined;
  outputDir: string;
  source: "startup" | "resume" | "fork";
  close(): void;
}

/** Another process is writing the session. A fork of it can still be opened. */
export class SessionInUseError extends ConfigError {}

const MAX_NAME_LENGTH = 200;

/** Throws a `ConfigError` for what the user must fix. */
export async function openSession(options: OpenSessionOptions): Promise<OpenSession> {
  const { cwd, haruHome, warn } = options;
  const { name, sessionId } = checked(options);
  const original = chosenSession(options);
  const resumed = options.fork ? undefined : original;
  const source = resumed ? "resume" : original ? "fork" : "startup";
  const id = resumed?.id ?? sessionId ?? randomUUID();

  const begin = (store: EntryStore): Timeline => {
    const timeline = original ? load(original, id, store, options) : new Timeline(id, cwd, store);
    if (name !== undefined) timeline.append({ type: "name", name });
    return timeline;
  };

  if (options.persist === false) {
    if (sessionId) refuseTaken(haruHome, sessionId);
    const timeline = begin({ save(): void {} });
    const outputDir = realpathSync(mkdtempSync(join(options.tempDir ?? tmpdir(), "haru-")));
    const close = (): void => rmSync(outputDir, { recursive: true, force: true });
    return { timeline, path: undefined, outputDir, source, close };
  }

  const path = resumed?.path ?? sessionPath(sessionsFolder(haruHome, cwd), id);
  const lock = new SessionLock(lockPathOf(haruHome, id));
  const file = new TimelineFile(path, warn, lock);
  try {
    // Nobody else can know a random id before its file exists, so that lock waits for the first write.
    if (resumed && !lock.take()) {
      throw new SessionInUseError(
        `Session ${id} is open in another haru. Close it, or add --fork-session to work on a copy.`,
      );
    }
    if (sessionId) refuseTaken(haruHome, sessionId, lock);

    // A new file waits for something to happen in it, so a start that fails leaves no session, name or id behind.
    let isSaving = resumed !== undefined;
    const timeline = begin({
      save(entry: Entry): void {
        if (isSaving) file.save(entry);
      },
    });
    if (resumed) listHere(resumed, { haruHome, cwd }, warn);
    else {
      for (const entry of timeline.all) file.hold(entry);
      if (name !== undefined) file.holdName(name);
      isSaving = true;
    }
    return { timeline, path, outputDir: outputDirOf(path), source, close: () => file.close() };
  } catch (error) {
    file.close();
    throw error;
  }
}

function checked(choice: SessionChoice): Pick<SessionChoice, "name" | "sessionId"> {
  const goesOn = choice.continue || choice.resume !== undefined;
  if (choice.continue && choice.resume !== undefined) throw new ConfigError("Give --continue or --resume, not both.");
  if (choice.fork && !goesOn) throw new ConfigError("--fork-session needs --continue or --resume.");

  const sessionId = choice.sessionId?.trim().toLowerCase();
  if (sessionId !== undefined && !SESSION_ID.test(sessionId)) {
    throw new ConfigError(`--session-id must be a UUID, such as ${randomUUID()}.`);
  }
  if (sessionId && goesOn && !choice.fork) {
    throw new ConfigError("A resumed session keeps its id. Add --fork-session to give --session-id to a copy.");
  }

  return { name: choice.name === undefined ? undefined : checkSessionName(choice.name), sessionId };
}

export function checkSessionName(written: string): string {
  const name = written.trim().toWellFormed().normalize();
  if (name === "" || name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name)) {
    throw new ConfigError(`A session's name is one line of 1 to ${MAX_NAME_LENGTH} characters.`);
  }
  return name;
}

function chosenSession({ haruHome, cwd, ...choice }: OpenSessionOptions): SessionListing | undefined {
  if (choice.resume !== undefined) return findSession(choice.resume, { haruHome, cwd });
  return choice.continue ? latestSession({ haruHome, cwd }) : undefined;
}

function refuseTaken(haruHome: string, id: string, lock?: SessionLock): void {
  if (lock?.take() === false || fileWithId(haruHome, id)) {
    throw new ConfigError(`The session id ${id} is taken. Choose another, or go on with it: --resume ${id}`);
  }
}

/** With another id than the original's, the result is a fork. */
function load(original: SessionListing, id: string, store: EntryStore, { cwd, warn }: OpenSessionOptions): Timeline {
  const { entries, warning } = readSession({ ...original, cwd });
  if (warning) warn(warning);
  const [header] = entries;
  if (id !== original.id) entries[0] = { ...header, sessionId: id, forkedFrom: original.id };
  const timeline = new Timeline(id, cwd, store, entries);
  closeOpenTurn(timeline);
  const from = entries.findLast((entry) => entry.type === "moved")?.to ?? header.cwd;
  if (from !== cwd) {
    warn(`This session last worked in ${from}. It now works in ${cwd}.`);
    timeline.append({ type: "moved", from, to: cwd });
  }
  return timeline;
}
