import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside, messageOf } from "@haru/agent-core";
import type { PathChange, PathNote, PathState } from "./entries.ts";
import { isSameState, type NetChange } from "./history.ts";
import { isRealFolder, lookAt } from "./look.ts";
import type { Project } from "./snapshot.ts";

export interface Restoration {
  /** Parents come before their children. */
  steps: PathChange[];
  /** Left alone on purpose. */
  left: PathNote[];
  /** Should have been restored, and could not be. */
  failed: PathNote[];
}

const CHANGED_SINCE = "changed since, by hand or by another program";

/** Works out how to reverse `changes`, sorted by path, without harming anything else. Writes only to the store. */
export function planRestoration(changes: NetChange[], project: Project): Restoration {
  const { store } = project;
  if (changes.length > 0) store.refresh();
  const left: PathNote[] = [];
  const failed: PathNote[] = [];
  const steps = new Map<string, PathChange>();
  const namesIn = cachedListing();

  // Looking saves a copy of each file as it is now, which is what a redo restores.
  for (const { path, before: wanted, after: expected, wasInterrupted } of changes) {
    const unsaved = [wanted, expected].find((state) => state?.kind === "unsaved");
    const now = unsaved ?? currentState(path, project, namesIn);
    const isBehindLink = !now && expected !== null && fs.existsSync(path);
    if (now?.kind === "unsaved") left.push({ path, why: `no copy was kept: ${now.why}` });
    else if (isSameState(now, wanted) && !isBehindLink) continue;
    else if (!isSameState(now, expected)) left.push({ path, why: CHANGED_SINCE });
    else if (wasInterrupted) left.push({ path, why: "changed by hand or by another program between haru's changes" });
    else steps.set(path, { path, before: now, after: wanted });
  }

  const drop = (path: string, notes: PathNote[], why: string): void => {
    steps.delete(path);
    notes.push({ path, why });
  };
  for (const { path, before, after } of [...steps.values()].reverse()) {
    if (after?.kind === "file" && !store.load(after.copy)) drop(path, failed, "its stored copy is missing or damaged");
    if (!steps.has(path) || before?.kind !== "folder" || after?.kind === "folder") continue;
    const names = namesIn(path);
    if (!names || [...names].some((name) => steps.get(join(path, name))?.after !== null)) {
      drop(path, left, "it holds files that stay");
    }
  }
  for (const { path, after } of steps.values()) {
    const parent = steps.get(dirname(path));
    const hasFolder = parent ? parent.after?.kind === "folder" : isRealFolder(dirname(path));
    if (after && !hasFolder) drop(path, left, "its folder is gone, or is now a file or a link");
  }
  return { steps: [...steps.values()], left, failed };
}

/** Synchronous, like the plan, so that nothing in this process comes between the two. */
export function carryOut(plan: Restoration, { store }: Project): Restoration {
  const failures = new Map<string, string>();
  const attempt = (steps: PathChange[], action: (step: PathChange) => void): void => {
    for (const step of steps) {
      try {
        if (failures.has(step.path)) continue;
        if (!isRealFolder(dirname(step.path))) throw new Error("its folder is gone, or is now a file or a link");
        action(step);
      } catch (error) {
        failures.set(step.path, messageOf(error));
      }
    }
  };
  const folders = (side: "before" | "after"): PathChange[] =>
    plan.steps.filter((step) => step[side]?.kind === "folder");
  const modeOf = (state: PathState): number => (state?.kind === "folder" ? state.mode : 0);
  const removals = plan.steps.filter(
    ({ before, after }) => before && (!after || (before.kind === "folder") !== (after.kind === "folder")),
  );

  attempt(folders("before"), ({ path, before }) => fs.chmodSync(path, modeOf(before) | 0o700));
  attempt(removals.reverse(), ({ path, before }) => (before?.kind === "folder" ? fs.rmdirSync : fs.unlinkSync)(path));
  attempt(
    plan.steps.filter(({ after }) => after),
    ({ path, before, after }) => {
      if (after?.kind === "folder" && before?.kind !== "folder") fs.mkdirSync(path, 0o700);
      if (after?.kind === "link") replace(path, (temporary) => fs.symlinkSync(after.target, temporary));
      if (after?.kind === "file")
        replace(path, (temporary) => writeCopy(temporary, path, store.load(after.copy), after.mode));
    },
  );
  attempt(folders("after").reverse(), ({ path, after }) => fs.chmodSync(path, modeOf(after)));

  const failed = [...plan.failed, ...[...failures].map(([path, why]) => ({ path, why }))];
  return { steps: plan.steps.filter(({ path }) => !failures.has(path)), left: plan.left, failed };
}

/** A rename is whole or not at all, and never writes through a link. */
function replace(path: string, create: (temporary: string) => void): void {
  const temporary = join(dirname(path), `.haru-${randomUUID()}`);
  try {
    create(temporary);
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function writeCopy(temporary: string, path: string, bytes: Buffer | undefined, mode: number): void {
  if (!bytes) throw new Error("its stored copy is missing or damaged");
  fs.writeFileSync(temporary, bytes, { flag: "wx", mode: 0o600, flush: true });
  const old = fs.lstatSync(path, { throwIfNoEntry: false });
  try {
    if (old) fs.chownSync(temporary, old.uid, old.gid);
  } catch {
    // Only root may give a file away.
  }
  fs.chmodSync(temporary, mode);
}

type Listing = (folder: string) => Set<string> | undefined;

function currentState(path: string, { root, store, limits }: Project, namesIn: Listing): PathState {
  // Where case is ignored, a file renamed from `a` to `A` still answers to `a`.
  for (let part = path; part !== root && isInside(root, part); part = dirname(part)) {
    if (namesIn(dirname(part))?.has(basename(part)) === false) return null;
  }
  return lookAt(path, store, limits.namedFileBytes)?.state ?? null;
}

function cachedListing(): Listing {
  const listings = new Map<string, Set<string> | undefined>();
  return (folder) => {
    try {
      if (!listings.has(folder)) listings.set(folder, new Set(fs.readdirSync(folder)));
    } catch {
      listings.set(folder, undefined);
    }
    return listings.get(folder);
  };
}
