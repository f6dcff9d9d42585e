import type { Entry } from "../timeline/entries.ts";
import type { PathState } from "./entries.ts";
import { netChanges } from "./history.ts";

export interface ChangedFile {
  path: string;
  change: "created" | "modified" | "deleted";
}

/** The files, by absolute path, that the entries left different. Folders are implied. */
export function changedFilesOf(entries: readonly Entry[]): ChangedFile[] {
  const isFile = (state: PathState): boolean => state !== null && state.kind !== "folder";
  return netChanges(entries).flatMap(({ path, before, after }): ChangedFile[] => {
    if (isFile(before)) return [{ path, change: isFile(after) ? "modified" : "deleted" }];
    return isFile(after) ? [{ path, change: "created" }] : [];
  });
}
