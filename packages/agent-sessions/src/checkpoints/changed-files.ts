import type { Entry } from "../timeline/entries.ts";
import type { PathChange, PathState } from "./entries.ts";
import { netChanges } from "./history.ts";

export interface ChangedFile {
  path: string;
  change: "created" | "modified" | "deleted";
}

/** The files, by absolute path, that the entries left different. Folders are implied. */
export function changedFilesOf(entries: readonly Entry[]): ChangedFile[] {
  return netChanges(entries).flatMap((change) => changedFileOf(change) ?? []);
}

/** Undefined when there is a file on neither side. */
export function changedFileOf({ path, before, after }: PathChange): ChangedFile | undefined {
  const isFile = (state: PathState): boolean => state !== null && state.kind !== "folder";
  if (isFile(before)) return { path, change: isFile(after) ? "modified" : "deleted" };
  return isFile(after) ? { path, change: "created" } : undefined;
}
