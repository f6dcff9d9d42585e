import { relative } from "node:path";
import type { ToolDetails } from "@haru/agent-core";
import { isInside } from "@haru/agent-core";
import { type ChangedFile, changedFilesOf } from "../checkpoints/changed-files.ts";
import type { Entry } from "../timeline/entries.ts";
import { entriesOf } from "../timeline/views.ts";

export interface FileSummary extends ChangedFile {
  /** Lines, summed over the edits. Absent if a command changed the file, since nobody counted those. */
  added?: number;
  removed?: number;
}

type Diff = Extract<ToolDetails, { type: "diff" }>;

/** Checkpoints say which files ended up different. Diffs add the lines, and any edit that no checkpoint saw. */
export function filesOf(entries: readonly Entry[], root: string | undefined): FileSummary[] {
  const diffs = new Map<string | undefined, Diff>();
  for (const { details, message } of entriesOf(entries, "result")) {
    if (details?.type === "diff" && !message.isError) diffs.set(message.callId, details);
  }
  const writes = entriesOf(entries, "changes").flatMap(({ callId, changes }) =>
    changes.map(({ path }) => ({ path, diff: diffs.get(callId) })),
  );
  const writesTo = Map.groupBy(writes, ({ path }) => path);

  const seen = changedFilesOf(entries).map(({ path, change }): FileSummary => {
    const own = writesTo.get(path)?.map(({ diff }) => diff) ?? [undefined];
    const shown = root !== undefined && isInside(root, path) ? relative(root, path) : path;
    return { path: shown, change, ...(own.every((diff) => diff !== undefined) && linesOf(own)) };
  });

  const matched = new Set(writes.map(({ diff }) => diff));
  const missed = [...diffs.values()].filter((diff) => !matched.has(diff) && (diff.created || diff.hunks.length > 0));
  const unseen = [...Map.groupBy(missed, ({ path }) => path)]
    .filter(([path]) => !seen.some((file) => file.path === path))
    .map(([path, own]): FileSummary => ({ path, change: own[0]?.created ? "created" : "modified", ...linesOf(own) }));
  return [...seen, ...unseen];
}

function linesOf(diffs: Diff[]): { added: number; removed: number } {
  const lines = diffs.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  const marked = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  return { added: marked("+"), removed: marked("-") };
}
