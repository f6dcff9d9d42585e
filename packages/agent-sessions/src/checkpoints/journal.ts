import { appendFileSync, existsSync, lstatSync, rmSync, type Stats, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isInside } from "@haru/agent-core";
import { isSameState } from "./history.ts";
import type { Item } from "./look.ts";
import type { Snapshot } from "./snapshot.ts";
import { readIfPresent } from "./store.ts";

const BEAT_MS = 1000;
/** haru may live for one more beat, and its commands are ended within about a second of it. */
const AFTERLIFE_MS = 3000;

/** How things stood when a stretch of watched time began. */
export interface FirstLook {
  whole: Snapshot | undefined;
  named: Map<string, Item | undefined>;
}

interface Beat {
  at: number;
}

interface Line {
  stretch: string;
  /** The inode of each folder that was looked into. A folder above it can be swapped with no trace in any time here. */
  folders: [string, number | undefined][];
  named: [string, Item | null][];
  /** `items` are those that differ from the lines before. */
  whole?: { startedAt: number; heads: [string, string][]; items: [string, Item | null][] };
}

/**
 * Keeps each first look on disk, so that if haru is killed during a call, the next haru can take the second. A line with
 * the time is added while a call runs, and so the last says when haru died. A copy of the file would change its own time.
 */
export class Journal {
  readonly #path: string;
  readonly #root: string;
  #written: Map<string, Item> | undefined;
  #beat: NodeJS.Timeout | undefined;

  constructor(path: string, root: string) {
    this.#root = root;
    this.#path = path;
  }

  begin(stretch: string, { whole, named }: FirstLook): void {
    const written = existsSync(this.#path) ? this.#written : undefined;
    const folders = [this.#root, ...[...named.keys()].map(dirname)];
    const line: Line = {
      stretch,
      folders: folders.map((folder) => [folder, statsOf(folder)?.ino]),
      named: [...named].map(([path, item]) => [path, item ?? null]),
      whole: whole && { startedAt: whole.startedAt, heads: [...whole.heads], items: changed(written, whole.items) },
    };
    // After a write that fails, the next starts afresh.
    this.#written = undefined;
    (written ? appendFileSync : writeFileSync)(this.#path, `${JSON.stringify(line)}\n${beatLine()}`, { mode: 0o600 });
    this.#written = whole?.items ?? written ?? new Map();
    this.#beat ??= setInterval(() => this.#noteTime(), BEAT_MS).unref();
  }

  end(): void {
    clearInterval(this.#beat);
    this.#beat = undefined;
  }

  /** The look that began this stretch, and the time after which nothing can be the doing of its calls. */
  read(stretch: string): (FirstLook & { diedAt: number }) | undefined {
    const items = new Map<string, Item>();
    let last: Line | undefined;
    let livedAt = 0;
    for (const text of readIfPresent(this.#path)?.toString().split("\n").slice(0, -1) ?? []) {
      const line = JSON.parse(text) as Line | Beat;
      if ("at" in line) {
        livedAt = line.at;
        continue;
      }
      last = line;
      for (const [path, item] of last.whole?.items ?? []) {
        if (item) items.set(path, item);
        else items.delete(path);
      }
    }
    if (last?.stretch !== stretch) return undefined;
    if (last.folders.some(([folder, inode]) => inode && inode !== statsOf(folder)?.ino)) return undefined;
    return {
      whole: last.whole && { startedAt: last.whole.startedAt, heads: new Map(last.whole.heads), items },
      named: new Map(last.named.map(([path, item]) => [path, item ?? undefined])),
      diedAt: livedAt + AFTERLIFE_MS,
    };
  }

  remove(): void {
    this.end();
    this.#written = undefined;
    if (existsSync(this.#path)) rmSync(this.#path);
  }

  #noteTime(): void {
    try {
      // A journal that has gone must not come back without its first look.
      if (existsSync(this.#path)) appendFileSync(this.#path, beatLine());
    } catch {
      // haru then seems to have died earlier, and less is taken for the call's.
    }
  }
}

function beatLine(): string {
  return `${JSON.stringify({ at: Date.now() } satisfies Beat)}\n`;
}

function changed(before: Map<string, Item> | undefined, now: Map<string, Item>): [string, Item | null][] {
  const items: [string, Item | null][] = [];
  for (const [path, item] of now) {
    const old = before?.get(path);
    const isSame = old === item || (old && item.state.kind === "folder" && isSameState(old.state, item.state));
    if (!isSame) items.push([path, item]);
  }
  for (const path of before?.keys() ?? []) if (!now.has(path)) items.push([path, null]);
  return items;
}

/** A removal or a rename shows only in the time of a folder, so those on the way to the path count too. */
export function wasTouchedAfter(time: number, path: string, root: string): boolean {
  const changedAt = statsOf(path)?.ctimeMs;
  if (changedAt !== undefined && changedAt > time) return true;
  const isLast = path === root || (changedAt !== undefined && !isInside(root, path));
  return !isLast && wasTouchedAfter(time, dirname(path), root);
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
