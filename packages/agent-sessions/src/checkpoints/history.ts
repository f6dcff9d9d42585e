import type { Entry, EntryOf } from "../timeline/entries.ts";
import type { PathChange, PathState } from "./entries.ts";

export interface NetChange extends PathChange {
  /** Somebody else changed it between two of the changes. */
  wasInterrupted?: boolean;
}

/** Nothing is known to equal what was not saved. */
export function isSameState(a: PathState, b: PathState): boolean {
  if (!a || !b) return a === b;
  if (a.kind === "file") return b.kind === "file" && a.copy === b.copy && a.mode === b.mode;
  if (a.kind === "folder") return b.kind === "folder" && a.mode === b.mode;
  return a.kind === "link" && b.kind === "link" && a.target === b.target;
}

/** What the entries did to each path, all told. */
export function netChanges(entries: readonly Entry[]): NetChange[] {
  const net = new Map<string, NetChange>();
  for (const entry of entries) {
    if (entry.type !== "changes" && entry.type !== "rewind") continue;
    for (const change of entry.changes) {
      const earlier = net.get(change.path);
      const merged = earlier ? merge(earlier, change) : change;
      if (isSameState(merged.before, merged.after)) net.delete(change.path);
      else net.set(change.path, merged);
    }
  }
  return [...net.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The calls that were running when the session's last process died. */
export function cutCalls(entries: readonly Entry[]): EntryOf<"watch">[] {
  const open = new Map<string | undefined, EntryOf<"watch">>();
  for (const entry of entries) {
    if (entry.type === "watch") open.set(entry.callId, entry);
    if (entry.type === "changes") open.delete(entry.callId);
  }
  return [...open.values()];
}

function merge(earlier: NetChange, { path, before, after }: PathChange): NetChange {
  const wasInterrupted = earlier.wasInterrupted || !isSameState(earlier.after, before);
  return { path, before: earlier.before, after, wasInterrupted };
}
