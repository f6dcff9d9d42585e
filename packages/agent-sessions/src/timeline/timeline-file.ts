import { closeSync, fstatSync, mkdirSync, openSync, readSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@haru/agent-core";
import type { Entry } from "./entries.ts";
import { namePathOf } from "./locations.ts";
import type { SessionLock } from "./session-lock.ts";
import type { EntryStore } from "./timeline.ts";

const NEWLINE = 0x0a;

/** One JSON line for each entry, written before `save` returns so that a kill loses nothing. */
export class TimelineFile implements EntryStore {
  readonly path: string;
  readonly #warn: (text: string) => void;
  readonly #lock: SessionLock | undefined;
  #descriptor: number | undefined;
  /** What is not on disk yet, oldest first. A failed write leaves its rest here, so no line is torn or lost. */
  readonly #unsaved: Buffer[] = [];
  #unsavedName: string | undefined;
  #isFailing = false;
  #isClosed = false;

  /** The lock is taken at the first write, unless it is held already. */
  constructor(path: string, warn: (text: string) => void, lock?: SessionLock) {
    this.path = path;
    this.#warn = warn;
    this.#lock = lock;
  }

  /** Keeps an entry back until the next one is saved. */
  hold(entry: Entry): void {
    this.#unsaved.push(Buffer.from(`${JSON.stringify(entry)}\n`));
  }

  /** Lists the session under this name from the next save on. */
  holdName(name: string): void {
    this.#unsavedName = name;
  }

  save(entry: Entry): void {
    this.hold(entry);
    if (entry.type === "name") this.holdName(entry.name);
    this.#flush();
  }

  close(): void {
    if (this.#isFailing) this.#flush();
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    this.#isClosed = true;
    this.#lock?.release();
  }

  #flush(): void {
    let written = 0;
    try {
      this.#descriptor ??= this.#open();
      for (let bytes of this.#unsaved) {
        while (bytes.length > 0) {
          bytes = bytes.subarray(writeSync(this.#descriptor, bytes));
          this.#unsaved[written] = bytes;
        }
        written++;
      }
      if (this.#unsavedName !== undefined) writeFileSync(namePathOf(this.path), this.#unsavedName, { mode: 0o600 });
      this.#unsavedName = undefined;
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing) this.#warn(`This session is not being saved to ${this.path}: ${messageOf(error)}`);
      this.#isFailing = true;
    }
    this.#unsaved.splice(0, written);
  }

  #open(): number {
    if (this.#isClosed) throw new Error("it has been closed");
    if (this.#lock?.take() === false) throw new Error("another haru has it open");
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const descriptor = openSync(this.path, "a+", 0o600);
    if (endsInMidLine(descriptor)) this.#unsaved.unshift(Buffer.of(NEWLINE));
    return descriptor;
  }
}

function endsInMidLine(descriptor: number): boolean {
  const { size } = fstatSync(descriptor);
  const last = Buffer.of(NEWLINE);
  if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
  return last[0] !== NEWLINE;
}
