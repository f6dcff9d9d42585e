import { createHash } from "node:crypto";
import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "@haru/agent-core";
import type { Entry } from "./entries.ts";
import type { EntryStore } from "./timeline.ts";

/** The folder of a project's sessions. The name is for people; the hash keeps look-alike projects apart. */
export function sessionsFolder(haruHome: string, cwd: string): string {
  const name = [...basename(cwd).replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")].slice(0, 40).join("");
  return join(haruHome, "sessions", `${name}-${createHash("sha256").update(cwd).digest("hex").slice(0, 12)}`);
}

/** One JSON line for each entry, written before `save` returns so that a kill loses nothing. */
export class TimelineFile implements EntryStore {
  readonly path: string;
  readonly #warn: (text: string) => void;
  #descriptor: number | undefined;
  /** Bytes that a failed write left over. They go out ahead of the next entry, so no line is torn or lost. */
  #unsaved = Buffer.alloc(0);

  constructor(path: string, warn: (text: string) => void) {
    this.path = path;
    this.#warn = warn;
  }

  save(entry: Entry): void {
    const wasFailing = this.#unsaved.length > 0;
    this.#unsaved = Buffer.concat([this.#unsaved, Buffer.from(`${JSON.stringify(entry)}\n`)]);
    try {
      this.#descriptor ??= this.#open();
      while (this.#unsaved.length > 0)
        this.#unsaved = this.#unsaved.subarray(writeSync(this.#descriptor, this.#unsaved));
    } catch (error) {
      if (!wasFailing) this.#warn(`This session is not being saved to ${this.path}: ${messageOf(error)}`);
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #open(): number {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    return openSync(this.path, "a", 0o600);
  }
}
