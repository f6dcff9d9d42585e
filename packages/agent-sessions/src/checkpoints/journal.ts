import { appendFileSync, existsSync, lstatSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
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

interface Line {
  stretch: string;
  named: [string, Item | null][];
  /** `items` are those that differ from the lines before. */
  whole?: { startedAt: number; heads: [string, string][]; items: [string, Item | null][] };
}

/**
 * Keeps each first look on disk, so that if haru is killed during a call, the next haru can take the second. The file is
 * touched while a call runs, and so its time says when haru died.
 */
export class Journal {
  readonly #path: string;
  #written: Map<string, Item> | undefined;
  #beat: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  begin(stretch: string, { whole, named }: FirstLook): void {
    const written = existsSync(this.#path) ? this.#written : undefined;
    const line: Line = {
      stretch,
      named: [...named].map(([path, item]) => [path, item ?? null]),
      whole: whole && { startedAt: whole.startedAt, heads: [...whole.heads], items: changed(written, whole.items) },
    };
    // After a write that fails, the next starts afresh.
    this.#written = undefined;
    (written ? appendFileSync : writeFileSync)(this.#path, `${JSON.stringify(line)}\n`, { mode: 0o600 });
    this.#written = whole?.items ?? written ?? new Map();
    this.#beat ??= setInterval(() => utimes(this.#path, new Date(), new Date(), () => {}), BEAT_MS).unref();
  }

  end(): void {
    clearInterval(this.#beat);
    this.#beat = undefined;
  }

  /** The look that began this stretch, and the time after which nothing can be the doing of its calls. */
  read(stretch: string): (FirstLook & { diedAt: number }) | undefined {
    const items = new Map<string, Item>();
    let last: Line | undefined;
    for (const text of readIfPresent(this.#path)?.toString().split("\n").slice(0, -1) ?? []) {
      last = JSON.parse(text) as Line;
      for (const [path, item] of last.whole?.items ?? []) {
        if (item) items.set(path, item);
        else items.delete(path);
      }
    }
    if (last?.stretch !== stretch) return undefined;
    return {
      whole: last.whole && { startedAt: last.whole.startedAt, heads: new Map(last.whole.heads), items },
      named: new Map(last.named.map(([path, item]) => [path, item ?? undefined])),
      diedAt: statSync(this.#path).mtimeMs + AFTERLIFE_MS,
    };
  }

  remove(): void {
    this.end();
    this.#written = undefined;
    if (existsSync(this.#path)) rmSync(this.#path);
  }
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
  const changedAt = changeTimeOf(path);
  if (changedAt !== undefined && changedAt > time) return true;
  const isLast = path === root || (changedAt !== undefined && !isInside(root, path));
  return !isLast && wasTouchedAfter(time, dirname(path), root);
}

function changeTimeOf(path: string): number | undefined {
  try {
    return lstatSync(path).ctimeMs;
  } catch {
    return undefined;
  }
}
