import { hash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { CheckpointLimits } from "./limits.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * Copies of one project's files, each named by its hash and size. Everything arrives by rename, so processes share it
 * without a lock. A copy's modification time is when it was last of use.
 */
export class Store {
  readonly #folder: string;
  readonly #copies: string;
  readonly #incoming: string;
  readonly #journals: string;
  readonly #limits: CheckpointLimits;
  readonly #formerFolders: string[];
  #names = new Set<string>();
  #bytes = 0;
  #listedAt: number | undefined;

  /** `formerFolders` are the stores of folders that the session worked in before. They are only read. */
  constructor(folder: string, limits: CheckpointLimits, formerFolders: string[] = []) {
    this.#formerFolders = formerFolders;
    this.#folder = folder;
    this.#copies = join(folder, "copies");
    this.#incoming = join(folder, "incoming");
    this.#journals = join(folder, "journals");
    this.#limits = limits;
  }

  /** Catches up with what other processes added or removed. */
  refresh(): void {
    for (const folder of [this.#copies, this.#incoming, this.#journals])
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { mtimeMs } = statSync(this.#copies);
    if (mtimeMs === this.#listedAt) return;
    this.#listedAt = mtimeMs;
    this.#names = new Set(readdirSync(this.#copies));
    this.#bytes = 0;
    for (const name of this.#names) this.#bytes += sizeOf(name);
  }

  has(copy: string): boolean {
    return this.#names.has(copy);
  }

  /** The copy's name, or undefined if the store is full. */
  save(bytes: Uint8Array): string | undefined {
    const copy = nameOf(bytes);
    if (this.has(copy) && this.keep(copy)) return copy;
    if (this.#bytes + bytes.length > this.#limits.storeBytes) return undefined;
    this.#write(join(this.#copies, copy), bytes);
    this.#names.add(copy);
    this.#bytes += bytes.length;
    return copy;
  }

  /** Undefined if the copy is missing or damaged. */
  load(copy: string): Buffer | undefined {
    for (const folder of [this.#folder, ...this.#formerFolders]) {
      const bytes = readIfPresent(join(folder, "copies", basename(copy)));
      if (bytes && nameOf(bytes) === copy) return bytes;
    }
    if (this.has(copy)) this.#remove(copy);
    return undefined;
  }

  /** Marks a copy as of use now. False if it is gone. */
  keep(copy: string): boolean {
    try {
      utimesSync(join(this.#copies, copy), new Date(), new Date());
      return true;
    } catch {
      return false;
    }
  }

  readIndex(): string | undefined {
    return readIfPresent(join(this.#folder, "index.json"))?.toString();
  }

  writeIndex(text: string): void {
    this.#write(join(this.#folder, "index.json"), text);
  }

  journalOf(sessionId: string): string {
    return join(this.#journals, `${basename(sessionId)}.jsonl`);
  }

  removeLeftovers(): void {
    for (const { name, age } of oldestFirst(this.#journals, readdirSync(this.#journals))) {
      if (age > this.#limits.storeDays * DAY_MS) rmSync(join(this.#journals, name), { force: true });
    }
    for (const name of readdirSync(this.#incoming)) {
      const path = join(this.#incoming, name);
      if (!isRunning(Number.parseInt(name, 10)) || ageOf(path) > DAY_MS) rmSync(path, { force: true });
    }
  }

  /** Once a day, or when nearly full, removes the copies longest out of use, and the stores of forgotten projects. */
  prune(current: () => Set<string>): void {
    const { storeBytes, storeDays, storeProjects } = this.#limits;
    const mark = join(this.#folder, "pruned");
    const isCrowded = this.#bytes > storeBytes * 0.75;
    if (!isCrowded && ageOf(mark) < DAY_MS) return;
    this.#write(mark, "");

    const needed = current();
    const spare = [...this.#names].filter((copy) => !needed.has(copy));
    for (const { name, age } of oldestFirst(this.#copies, spare)) {
      if (age > storeDays * DAY_MS || (isCrowded && this.#bytes > storeBytes / 2)) this.#remove(name);
    }
    const stores = dirname(this.#folder);
    for (const [rank, { name, age }] of oldestFirst(stores, readdirSync(stores)).reverse().entries()) {
      if (rank >= storeProjects || age > storeDays * DAY_MS)
        rmSync(join(stores, name), { recursive: true, force: true });
    }
  }

  #remove(copy: string): void {
    rmSync(join(this.#copies, copy), { force: true });
    this.#names.delete(copy);
    this.#bytes -= sizeOf(copy);
  }

  #write(path: string, content: Uint8Array | string): void {
    const temporary = join(this.#incoming, `${process.pid}-${randomUUID()}`);
    try {
      writeFileSync(temporary, content, { mode: 0o600 });
      renameSync(temporary, path);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  }
}

function nameOf(bytes: Uint8Array): string {
  return `${hash("sha256", bytes)}-${bytes.length}`;
}

function sizeOf(copy: string): number {
  return Number(copy.slice(copy.indexOf("-") + 1)) || 0;
}

function ageOf(path: string): number {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

function oldestFirst(folder: string, names: string[]): { name: string; age: number }[] {
  return names.map((name) => ({ name, age: ageOf(join(folder, name)) })).sort((a, b) => b.age - a.age);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return statSync(path).isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}
