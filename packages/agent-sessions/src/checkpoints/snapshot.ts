import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join, sep } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { repositoryOf } from "../repository.ts";
import type { PathNote } from "./entries.ts";
import { headMark } from "./git.ts";
import { type IgnoreFiles, type IgnoreLayers, isIgnoredFolder, isSmallFolder } from "./ignored.ts";
import type { CheckpointLimits } from "./limits.ts";
import {
  capture,
  GIT_DATA,
  hasVanished,
  type Item,
  isSameStamp,
  NOT_UTF8,
  STORE_FULL,
  TOO_LARGE,
  unreadable,
  unsaved,
} from "./look.ts";
import type { Store } from "./store.ts";

const BREATH_MS = 30;
const OUT_OF_TIME = "past the time limit of a snapshot";
const OUT_OF_ROOM = "past the size limit of a snapshot";

export interface Snapshot {
  startedAt: number;
  items: Map<string, Item>;
  heads: Map<string, string>;
}

export interface Project {
  root: string;
  userHome: string;
  /** haru's own folders, which change during every call. */
  ownFolders: string[];
  /** Working directories outside `root`. */
  unwatched: string[];
  limits: CheckpointLimits;
  store: Store;
  ignoreFiles: IgnoreFiles;
}

export interface SnapshotOptions {
  /** From an earlier snapshot. A file with the same stamp is not read again. */
  known: Map<string, Item>;
  /** This one will be compared with `known`, so it enters the same folders and copies only what changed. */
  isSecond: boolean;
  signal?: AbortSignal;
}

export function takeSnapshot(project: Project, options: SnapshotOptions): Promise<Snapshot> {
  return new Walk(project, options).run();
}

/** What a limit kept out of the snapshot. */
export function pastLimits({ items }: Snapshot): PathNote[] {
  const limits = [OUT_OF_TIME, OUT_OF_ROOM, TOO_LARGE, STORE_FULL];
  const notes: PathNote[] = [];
  for (const [path, { state }] of items) {
    if (state.kind === "unsaved" && limits.includes(state.why)) notes.push({ path, why: state.why });
  }
  return notes;
}

interface Folder {
  path: string;
  stats: Stats;
  layers: IgnoreLayers;
}

/** Goes level by level, so that a limit cuts off the depths of a huge folder and not the files beside it. */
class Walk {
  readonly #project: Project;
  readonly #options: SnapshotOptions;
  readonly #snapshot: Snapshot = { startedAt: Date.now(), items: new Map(), heads: new Map() };
  readonly #folders: Folder[] = [];
  readonly #uncopied: { path: string; stats: Stats }[] = [];
  #bytes = 0;
  #breathedAt = Date.now();

  constructor(project: Project, options: SnapshotOptions) {
    this.#project = project;
    this.#options = options;
  }

  async run(): Promise<Snapshot> {
    const { root, ignoreFiles } = this.#project;
    const { items, heads } = this.#snapshot;
    const repository = repositoryOf(root);
    if (repository) heads.set(repository, headMark(repository));
    const stats = lstatSync(root, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      this.#folders.push({ path: root, stats, layers: await ignoreFiles.above(root, repository) });

    for (const folder of this.#folders) {
      const item = await this.#enter(folder).catch((error) => unreadable(error, folder.stats));
      if (!hasVanished(item)) items.set(folder.path, item);
      if (this.#needsBreath()) await breathe();
    }
    // Smallest first: source files are saved before data uses up the limits.
    for (const { path, stats } of this.#uncopied.sort((a, b) => a.stats.size - b.stats.size)) {
      const item = this.#copy(path, stats);
      if (!hasVanished(item)) items.set(path, item);
      if (this.#needsBreath()) await breathe();
    }
    return this.#snapshot;
  }

  async #enter(folder: Folder): Promise<Item> {
    const { path, stats } = folder;
    const { limits, ignoreFiles, store } = this.#project;
    const { items, heads } = this.#snapshot;
    const why = this.#whySkip(folder);
    if (why) return unsaved(why, stats);
    const names = readdirSync(path);
    const count = items.size + this.#uncopied.length + names.length;
    if (count > limits.snapshotPaths) return unsaved(OUT_OF_ROOM, stats);

    const isRepository = names.includes(".git");
    if (isRepository) heads.set(path, headMark(path));
    let layers = isRepository ? [] : folder.layers;
    if (isRepository || names.includes(".gitignore")) layers = await ignoreFiles.enter(path, layers);
    const prefix = path.endsWith(sep) ? path : path + sep;
    for (const name of names) {
      if (name === ".git") items.set(prefix + name, unsaved(GIT_DATA));
      else this.#visit(prefix + name, layers);
    }
    return capture(path, stats, store, 0);
  }

  #whySkip({ path, layers }: Folder): string | undefined {
    const { root, userHome, limits } = this.#project;
    const { known, isSecond } = this.#options;
    const earlier = isSecond ? known.get(path) : undefined;
    if (earlier?.isClosed && earlier.state.kind === "unsaved") return earlier.state.why;
    if (this.#isLate(0.5)) return OUT_OF_TIME;
    if (path === root || earlier?.state.kind === "folder") return undefined;
    // Other programs write there all the time, and that is not the session's doing.
    if (path.startsWith(`${userHome}${sep}.`) && !root.startsWith(`${userHome}${sep}.`)) return "other programs' data";
    if (path === join(userHome, "Library")) return "other programs' data";
    return isIgnoredFolder(path, layers) && !isSmallFolder(path, limits) ? "ignored and large" : undefined;
  }

  #visit(path: string, layers: IgnoreLayers): void {
    const { store, ownFolders } = this.#project;
    const { items } = this.#snapshot;
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) {
      if (path.includes("\uFFFD")) items.set(path, unsaved(NOT_UTF8));
    } else if (stats.isDirectory()) {
      if (!ownFolders.includes(path)) this.#folders.push({ path, stats, layers });
    } else if (!stats.isFile()) items.set(path, capture(path, stats, store, 0));
    else {
      const known = this.#options.known.get(path);
      if (known && this.#stillHolds(known, stats)) {
        items.set(path, known);
        if (known.state.kind === "file") this.#bytes += stats.size;
      } else this.#uncopied.push({ path, stats });
    }
  }

  #stillHolds({ state, stamp, isRacy }: Item, stats: Stats): boolean {
    if (isRacy || !isSameStamp(stamp, stats)) return false;
    return state.kind === "file" ? this.#project.store.has(state.copy) : this.#options.isSecond;
  }

  #copy(path: string, stats: Stats): Item {
    const { store, limits } = this.#project;
    // The second snapshot has room to spare, so that a full first one does not cost the call's own changes.
    const room = limits.snapshotBytes * (this.#options.isSecond ? 1.5 : 1);
    if (stats.size > limits.fileBytes) return unsaved(TOO_LARGE, stats);
    if (this.#bytes + stats.size > room) return unsaved(OUT_OF_ROOM, stats);
    if (this.#isLate(1)) return unsaved(OUT_OF_TIME, stats);
    this.#bytes += stats.size;
    return capture(path, stats, store, limits.fileBytes);
  }

  #isLate(share: number): boolean {
    const elapsed = Date.now() - this.#snapshot.startedAt;
    return elapsed >= this.#project.limits.snapshotMs * share || this.#options.signal?.aborted === true;
  }

  /** The walk is synchronous for speed, and pauses so that keys and the screen stay alive. */
  #needsBreath(): boolean {
    if (Date.now() - this.#breathedAt < BREATH_MS) return false;
    this.#breathedAt = Date.now();
    return true;
  }
}
