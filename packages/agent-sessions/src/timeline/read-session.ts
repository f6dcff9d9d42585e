import { readFileSync } from "node:fs";
import { ConfigError, isJsonObject, messageOf, parseJson } from "@haru/agent-core";
import { type Entry, type EntryOf, TIMELINE_VERSION } from "./entries.ts";
import { createEntryCheck } from "./entry-shapes.ts";

export interface StoredSession {
  /** Every intact entry, with one header at the start and no parent missing. */
  entries: [EntryOf<"session">, ...Entry[]];
  /** Says what was skipped. */
  warning?: string;
}

const NEWLINE = 0x0a;
const MAX_LINES_NAMED = 5;

/** Loads what can be loaded, and changes nothing on disk. `id` and `cwd` stand in for a header that was lost. */
export function readSession({ path, id, cwd }: { path: string; id: string; cwd: string }): StoredSession {
  const isWellFormed = createEntryCheck();
  const tree = new Tree({
    id: "header",
    parentId: null,
    time: new Date(0).toISOString(),
    type: "session",
    version: TIMELINE_VERSION,
    sessionId: id,
    cwd,
  });
  const damaged = new Set<number>();
  forEachRecord(readBytes(path), (record, line) => {
    if (isJsonObject(record) && record.type === "session" && Number(record.version) > TIMELINE_VERSION) {
      throw new ConfigError(`${path} was saved by a newer haru (format ${record.version}). Update haru to open it.`);
    }
    if (hasEnvelope(record) && isWellFormed(record)) return tree.add(record);
    if (hasEnvelope(record)) tree.skip(record);
    damaged.add(line);
  });
  return { entries: tree.entries, warning: damaged.size > 0 ? describeDamage(path, [...damaged]) : undefined };
}

/** Joins the children of a lost entry to its nearest survivor, so that a hole does not cut off what came before it. */
class Tree {
  readonly entries: StoredSession["entries"];
  /** For each id seen, the entry that its children hang from. */
  readonly #anchors = new Map<string | null, string>();

  constructor(spareHeader: EntryOf<"session">) {
    this.entries = [spareHeader];
  }

  add(entry: Entry): void {
    if (this.#anchors.get(entry.id) === entry.id) return;
    if (entry.type !== "session") {
      entry.parentId = this.#anchorOf(entry.parentId);
      this.entries.push(entry);
    } else if (this.#anchors.size === 0) this.entries[0] = entry;
    else return;
    this.#anchors.set(entry.id, entry.id);
  }

  skip(entry: Entry): void {
    if (!this.#anchors.has(entry.id)) this.#anchors.set(entry.id, this.#anchorOf(entry.parentId));
  }

  #anchorOf(id: string | null): string {
    const known = this.#anchors.get(id);
    if (known !== undefined) return known;
    const previous = (this.entries.at(-1) ?? this.entries[0]).id;
    if (id) this.#anchors.set(id, previous);
    return previous;
  }
}

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new ConfigError(`Cannot read the session ${path}: ${messageOf(error)}`);
  }
}

/** Gives undefined for what is not JSON. Lines are decoded one by one, since a file can outgrow the longest string. */
function forEachRecord(bytes: Buffer, visit: (record: unknown, line: number) => void): void {
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline === -1 ? bytes.length : newline;
    const text = bytes.toString("utf8", start, end).trim();
    start = end + 1;
    if (text === "") continue;
    // A power cut can leave zeros in place of data, with whole records on either side.
    for (const piece of text.includes("\0") ? text.split(/\0+/) : [text]) visit(parseJson(piece), line);
    if (text.includes("\0")) visit(undefined, line);
  }
}

function hasEnvelope(record: unknown): record is Entry {
  return isJsonObject(record) && typeof record.id === "string" && typeof record.time === "string";
}

function describeDamage(path: string, lines: number[]): string {
  const more = lines.length > MAX_LINES_NAMED ? ` and ${lines.length - MAX_LINES_NAMED} more` : "";
  const where = `line${lines.length > 1 ? "s" : ""} ${lines.slice(0, MAX_LINES_NAMED).join(", ")}${more}`;
  return `Skipped what is damaged at ${where} of ${path}. Everything else was loaded.`;
}
