import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { isInside } from "@haru/agent-core";
import type { Entry } from "../timeline/entries.ts";

/**
 * The entries with their changes carried over to `root` from any folder that the session worked in and that is gone,
 * as it is after a rename. One that was inside `root` is left as it is, since the session itself may have removed it.
 */
export function followRenames(entries: readonly Entry[], formerRoots: string[], root: string): readonly Entry[] {
  const gone = formerRoots.filter((former) => !isInside(root, former) && !existsSync(former));
  if (gone.length === 0) return entries;
  const follow = <T extends { path: string }>(item: T): T => {
    const former = gone.findLast((folder) => isInside(folder, item.path));
    return former ? { ...item, path: join(root, relative(former, item.path)) } : item;
  };
  return entries.map((entry) => {
    if (entry.type === "rewind") return { ...entry, changes: entry.changes.map(follow) };
    if (entry.type !== "changes") return entry;
    return { ...entry, changes: entry.changes.map(follow), gaps: entry.gaps?.map(follow) };
  });
}
