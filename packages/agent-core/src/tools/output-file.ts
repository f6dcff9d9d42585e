import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../model/text.ts";

const MAX_FILE_MIB = 32;
export const MAX_OUTPUT_FILE_BYTES: number = MAX_FILE_MIB * 1024 * 1024;

/** A private file for one long output. Writes are synchronous, so a fast writer cannot queue up memory. */
export class OutputFile {
  readonly #path: string;
  #descriptor: number | undefined;
  #room = MAX_OUTPUT_FILE_BYTES;
  #isFull = false;
  #failure: string | undefined;

  constructor(folder: string) {
    this.#path = join(folder, `${randomUUID().slice(0, 13)}.txt`);
    this.#attempt(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.#descriptor = openSync(this.#path, "wx", 0o600);
    });
  }

  append(text: string): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined || this.#isFull || this.#failure) return;
    // Unlike slicing bytes, Buffer.write never leaves half a character.
    const length = Buffer.byteLength(text);
    const bytes = Buffer.allocUnsafe(Math.min(length, this.#room));
    const written = bytes.write(text);
    this.#room -= written;
    this.#isFull = written < length;
    this.#attempt(() => writeFileSync(descriptor, bytes.subarray(0, written)));
  }

  /** Returns a sentence that tells the model what was saved. */
  close(): string {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) this.#attempt(() => closeSync(descriptor));
    if (this.#failure) return `They could not be saved: ${this.#failure}`;
    return `For ${this.#isFull ? `the first ${MAX_FILE_MIB} MiB of the` : "the whole"} output, Read ${this.#path}`;
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#failure ??= messageOf(error);
    }
  }
}
