import { relative } from "node:path";
import { isInside, oneLine, section, textOf } from "@haru/agent-core";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import type { PathChange, PathNote } from "./entries.ts";
import { jobStartedBy } from "./jobs.ts";
import type { Restoration } from "./restore.ts";

export const MAX_TITLE = 70;
const MAX_NAMED = 5;

export function titleOf(prompt: EntryOf<"prompt">): string {
  return oneLine(textOf(prompt.message), MAX_TITLE) || "(no text)";
}

/** A name with a line break or an escape in it is quoted, so that it cannot pass for anything else. */
export function shownPath(path: string, root: string): string {
  const shown = isInside(root, path) ? relative(root, path) || "." : path;
  return /\p{Cc}/u.test(shown) ? JSON.stringify(shown) : shown;
}

export function describeRestoration({ steps, left, failed }: Restoration, root: string, isDone: boolean): string[] {
  const step = ({ path, before, after }: PathChange): string => {
    const verb = after ? (isDone ? "restored" : "restore") : isDone ? "removed" : "remove";
    return `${verb} ${shownPath(path, root)}${(after ?? before)?.kind === "folder" ? "/" : ""}`;
  };
  const note = ({ path, why }: PathNote): string => `${shownPath(path, root)}: ${why}`;
  return [
    ...section("Files:", steps.map(step)),
    ...section("Left alone:", left.map(note)),
    ...section("Cannot be restored:", failed.map(note)),
  ];
}

/** Everything that the entries may have changed beyond what they record. */
export function caveatsOf(entries: readonly Entry[], root: string): string[] {
  const gaps = new Map<string, string>();
  const lines = new Set<string>();
  const unfinished = new Map<string, string[] | undefined>();
  for (const entry of entries) {
    if (entry.type === "watch") unfinished.set(entry.callId, entry.paths);
    if (entry.type === "receipt" && ["done", "unknown"].includes(entry.receipt.status)) {
      lines.add(`An action with a receipt is never reversed: ${oneLine(entry.receipt.title, MAX_TITLE)}`);
    }
    const job = entry.type === "changes" ? entry.job : jobStartedBy(entry);
    if (job) {
      lines.add(`A background job may have been running: ${oneLine(job, MAX_TITLE)}`);
      lines.add("What a job changes during a command counts as that command's. What it changes at other times stays.");
    }
    if (entry.type !== "changes") continue;
    if (entry.callId && !entry.isLost) unfinished.delete(entry.callId);
    for (const { path, why } of entry.gaps ?? []) gaps.set(path, why);
    for (const path of entry.movedHeads ?? []) {
      const where = path === root ? "" : ` in ${shownPath(path, root)}`;
      lines.add(`Git's HEAD moved${where}. Commits, branches and the index are never reversed.`);
    }
    if (entry.failure) lines.add(`A checkpoint failed, so some changes may not be recorded: ${entry.failure}`);
  }
  for (const paths of unfinished.values()) {
    const what = paths?.map((path) => shownPath(path, root)).join(", ") ?? "the project";
    lines.add(
      `haru was stopped in the middle of a call. What that call changed in ${what} is not recorded, and stays.`,
    );
  }
  const places = [...gaps].map(([path, why]) => `${shownPath(path, root)}: ${why}`);
  return [...section("Not covered, so any change there stays:", places), ...lines];
}

export function limitWarning(skipped: PathNote[], root: string): string {
  const named = skipped.slice(0, MAX_NAMED).map(({ path, why }) => `${shownPath(path, root)} (${why})`);
  const rest = skipped.length > MAX_NAMED ? ` and ${skipped.length - MAX_NAMED} more` : "";
  return `Checkpoints hold no copy of ${named.join(", ")}${rest}, so /undo cannot restore them.`;
}
