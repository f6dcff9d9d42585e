import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { realTarget } from "../permissions/paths.ts";
import { compareItems, compareSnapshots } from "./compare.ts";
import type { Differences } from "./entries.ts";
import { type Journal, wasTouchedAfter } from "./journal.ts";
import { type Item, lookAt } from "./look.ts";
import { type Project, pastLimits, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { limitWarning } from "./wording.ts";

const UNWATCHED = "commands are watched only in the project folder";

/** What one call may change: these real paths, or anything in the project. */
export type Scope = string[] | "project";

export async function scopeOf(paths: string[] | undefined): Promise<Scope> {
  if (!paths) return "project";
  const scope = await Promise.all(paths.map((path) => realTarget(path)));
  // The list grows as it is read, by each folder that a write would have to create.
  for (const path of scope) if (!existsSync(dirname(path))) scope.push(dirname(path));
  return scope;
}

/** Remembers how things stand, and later says what differs. */
export class Recorder {
  readonly #project: Project;
  readonly #journal: Journal;
  readonly #warn: (text: string) => void;
  #known: Map<string, Item> | undefined;
  #whole: Snapshot | undefined;
  #named = new Map<string, Item | undefined>();
  #seen: { whole?: Snapshot; named: Map<string, Item | undefined> } | undefined;
  #hasStarted = false;
  #snapshots = 0;

  constructor(project: Project, journal: Journal, warn: (text: string) => void) {
    this.#journal = journal;
    this.#warn = warn;
    this.#project = project;
  }

  /** With `goesOn`, a call is still running, so this starts from what `differences` saw and no moment goes unwatched. */
  async remember(scopes: Scope[], goesOn: boolean, signal?: AbortSignal): Promise<void> {
    const { store } = this.#project;
    const seen = goesOn ? this.#seen : undefined;
    this.#seen = undefined;
    store.refresh();
    if (!this.#hasStarted) store.removeLeftovers();
    this.#hasStarted = true;
    store.prune(() => new Set(this.#savedFiles().map(([, { state }]) => (state.kind === "file" ? state.copy : ""))));

    const paths = scopes.flatMap((scope) => (scope === "project" ? [] : scope));
    this.#named = new Map(paths.map((path) => [path, seen?.named.has(path) ? seen.named.get(path) : this.#look(path)]));
    if (!scopes.includes("project")) return;
    this.#whole = seen?.whole;
    if (this.#whole) return;
    this.#whole = await takeSnapshot(this.#project, { known: this.#knownItems(), isSecond: false, signal });
    if (signal?.aborted) return;
    this.#known = this.#whole.items;
    if (this.#snapshots++ > 0) return;
    const skipped = pastLimits(this.#whole);
    if (skipped.length > 0) this.#warn(limitWarning(skipped, this.#project.root));
    this.#saveIndex();
  }

  /** Puts what it remembers where `recover` will find it. */
  keepSafe(stretch: string): void {
    this.#journal.begin(stretch, { whole: this.#whole, named: this.#named });
  }

  /** The differences that a killed haru did not get to record, unless somebody else's may be among them. */
  async recover(stretch: string): Promise<Differences | undefined> {
    const look = this.#journal.read(stretch);
    if (!look) return undefined;
    [this.#whole, this.#named] = [look.whole, look.named];
    const found = await this.differences();
    return found.changes.some(({ path }) => wasTouchedAfter(look.diedAt, path, this.#project.root)) ? undefined : found;
  }

  /** Forgets what it remembered. It takes no signal: an interrupted call's changes matter most. */
  async differences(): Promise<Differences> {
    const { store } = this.#project;
    const [whole, named] = [this.#whole, this.#named];
    this.#whole = undefined;
    this.#named = new Map();
    this.#journal.end();
    store.refresh();

    const looks = new Map([...named.keys()].map((path) => [path, this.#look(path)]));
    const changes = [...named].flatMap(([path, item]) => compareItems(path, item, looks.get(path)) ?? []);
    this.#seen = { named: looks };
    const found: Differences = { changes };
    if (whole) {
      const now = await takeSnapshot(this.#project, { known: whole.items, isSecond: true });
      this.#known = now.items;
      const { changes: others, gaps, movedHeads } = compareSnapshots(whole, now);
      found.changes = changes.concat(others.filter(({ path }) => !named.has(path)));
      gaps.push(...this.#project.unwatched.map((path) => ({ path, why: UNWATCHED })));
      if (gaps.length > 0) found.gaps = gaps;
      if (movedHeads.length > 0) found.movedHeads = movedHeads;
      this.#seen.whole = withLooks(now, looks);
    }
    for (const { before } of found.changes) if (before?.kind === "file") store.keep(before.copy);
    return found;
  }

  close(): void {
    this.#saveIndex();
    this.#journal.remove();
  }

  /** Spares the next process from reading every file again. */
  #saveIndex(): void {
    if (this.#snapshots > 0) this.#project.store.writeIndex(JSON.stringify(this.#savedFiles()));
  }

  #savedFiles(): [string, Item][] {
    return [...this.#knownItems()].filter(([, item]) => item.state.kind === "file");
  }

  #knownItems(): Map<string, Item> {
    try {
      this.#known ??= new Map(JSON.parse(this.#project.store.readIndex() ?? "[]"));
    } catch {
      this.#known = new Map();
    }
    return this.#known;
  }

  #look(path: string): Item | undefined {
    return lookAt(path, this.#project.store, this.#project.limits.namedFileBytes);
  }
}

/** The snapshot with the named files as they were recorded, which was a moment earlier. */
function withLooks(snapshot: Snapshot, looks: Map<string, Item | undefined>): Snapshot {
  if (looks.size === 0) return snapshot;
  const items = new Map(snapshot.items);
  for (const [path, item] of looks) {
    if (items.get(dirname(path))?.state.kind !== "folder" || items.get(path)?.isClosed) continue;
    if (item) items.set(path, item);
    else items.delete(path);
  }
  return { ...snapshot, items };
}
