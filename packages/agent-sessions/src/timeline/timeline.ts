import { randomUUID } from "node:crypto";
import { type Entry, type EntryBody, TIMELINE_VERSION } from "./entries.ts";

export interface EntryStore {
  save(entry: Entry): void;
}

/** A session's append-only record. Requests, costs and results are all computed from it. */
export class Timeline {
  readonly sessionId: string;
  readonly #cwd: string;
  readonly #store: EntryStore;
  readonly #entries: Entry[] = [];

  constructor(sessionId: string, cwd: string, store: EntryStore) {
    this.sessionId = sessionId;
    this.#cwd = cwd;
    this.#store = store;
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  append(body: EntryBody): void {
    // The header waits for a first entry, so that a session nobody spoke in leaves no file.
    if (this.#entries.length === 0) {
      this.#add({ type: "session", version: TIMELINE_VERSION, sessionId: this.sessionId, cwd: this.#cwd });
    }
    this.#add(body);
  }

  #add(body: EntryBody): void {
    const parentId = this.#entries.at(-1)?.id ?? null;
    const entry: Entry = { id: randomUUID(), parentId, time: new Date().toISOString(), ...body };
    this.#entries.push(entry);
    this.#store.save(entry);
  }
}
