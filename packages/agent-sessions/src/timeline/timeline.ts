import { randomUUID } from "node:crypto";
import { type Entry, type EntryBody, TIMELINE_VERSION } from "./entries.ts";

export interface EntryStore {
  save(entry: Entry): void;
}

/** A session's append-only record: a tree, of which the conversation is the branch that ends in the newest entry. */
export class Timeline {
  readonly sessionId: string;
  readonly #cwd: string;
  readonly #store: EntryStore;
  readonly #all: Entry[];
  #branch: Entry[];

  constructor(sessionId: string, cwd: string, store: EntryStore, stored: Entry[] = []) {
    this.sessionId = sessionId;
    this.#cwd = cwd;
    this.#store = store;
    this.#all = stored;
    this.#branch = branchTo(stored, stored.at(-1)?.id);
  }

  /** The conversation as it now stands. */
  get entries(): readonly Entry[] {
    return this.#branch;
  }

  /** Everything in the order that it happened, with what was rewound. Money and files are counted from this. */
  get all(): readonly Entry[] {
    return this.#all;
  }

  append(body: EntryBody): Entry {
    // The header waits for a first entry, so that a session nobody spoke in leaves no file.
    if (this.#all.length === 0) {
      this.#add({ type: "session", version: TIMELINE_VERSION, sessionId: this.sessionId, cwd: this.#cwd });
    }
    return this.#add(body);
  }

  /** Goes on from any earlier entry. What followed it stays in `all`. */
  branchFrom(parentId: string, body: EntryBody): Entry {
    const branch = branchTo(this.#all, parentId);
    if (branch.length === 0) throw new Error(`The session has no entry ${parentId}.`);
    this.#branch = branch;
    return this.#add(body);
  }

  #add(body: EntryBody): Entry {
    const parentId = this.#branch.at(-1)?.id ?? null;
    const entry: Entry = { id: randomUUID(), parentId, time: new Date().toISOString(), ...body };
    this.#all.push(entry);
    this.#branch.push(entry);
    this.#store.save(entry);
    return entry;
  }
}

/** A parent always comes before its child, so one pass backwards finds them all. */
function branchTo(entries: readonly Entry[], leafId: string | undefined): Entry[] {
  const branch: Entry[] = [];
  let wanted: string | null | undefined = leafId;
  for (const entry of entries.toReversed()) {
    if (entry.id !== wanted) continue;
    branch.push(entry);
    wanted = entry.parentId;
  }
  return branch.reverse();
}
