import { dirname } from "node:path";
import type { Differences, PathChange, PathNote } from "./entries.ts";
import { isSameState } from "./history.ts";
import { type Item, isSameStamp, NOT_UTF8, tickOf } from "./look.ts";
import type { Snapshot } from "./snapshot.ts";

const MAX_GAPS = 30;

export function compareItems(path: string, before: Item | undefined, after: Item | undefined): PathChange | undefined {
  if (before === after) return undefined;
  if (before && after) {
    const isUnsaved = before.state.kind === "unsaved" || after.state.kind === "unsaved";
    if (isUnsaved && isFolder(before) && isFolder(after)) return undefined;
    const isSame = isUnsaved
      ? isSameStamp(before.stamp, after.stamp) && (before.stamp !== undefined || before.state.kind === after.state.kind)
      : isSameState(before.state, after.state);
    if (isSame) return undefined;
  }
  return { path, before: before?.state ?? null, after: after?.state ?? null };
}

export function compareSnapshots(before: Snapshot, after: Snapshot): Required<Differences> {
  const changes: PathChange[] = [];
  const gaps: PathNote[] = [];
  const wasMovedIn = movedInTest(before);
  const compare = (path: string, old: Item | undefined, now: Item | undefined): void => {
    if ((!old && isHidden(path, before)) || (!now && isHidden(path, after))) return;
    const change = compareItems(path, old, now);
    if (change && !old && now && wasMovedIn(now)) {
      changes.push({ ...change, after: { kind: "unsaved", why: "moved here from a place that is not covered" } });
    } else if (change) changes.push(change);
    else {
      const why = whyUnseen(old) ?? whyUnseen(now);
      if (why) gaps.push({ path, why });
    }
  };
  for (const [path, now] of after.items) compare(path, before.items.get(path), now);
  for (const [path, old] of before.items) if (!after.items.has(path)) compare(path, old, undefined);

  const movedHeads = [...after.heads].filter(([path, head]) => (before.heads.get(path) ?? head) !== head);
  return { changes, gaps: shorten(gaps), movedHeads: movedHeads.map(([path]) => path) };
}

function isFolder(item: Item): boolean {
  return item.isClosed === true || item.state.kind === "folder";
}

/** A file without a copy is no gap, because its stamp shows whether it changed. */
function whyUnseen(item: Item | undefined): string | undefined {
  if (item?.state.kind !== "unsaved") return undefined;
  return item.isClosed || (!item.stamp && item.state.why === NOT_UTF8) ? item.state.why : undefined;
}

/** Whether the snapshot lacks this path only because it did not look there. */
function isHidden(path: string, snapshot: Snapshot): boolean {
  const parent = dirname(path);
  if (parent === path) return false;
  const item = snapshot.items.get(parent);
  return item ? item.isClosed === true : isHidden(parent, snapshot);
}

/** A new path that holds an old, unknown file is that file's only home: taking it back would delete it. */
function movedInTest(before: Snapshot): (item: Item) => boolean {
  let saved: Set<number | undefined> | undefined;
  return ({ state, stamp }) => {
    if (state.kind === "unsaved" || !stamp?.birthtimeMs || stamp.nlink > 1) return false;
    if (stamp.birthtimeMs > before.startedAt - tickOf(stamp.birthtimeMs)) return false;
    saved ??= new Set(
      [...before.items.values()].map((item) => (item.state.kind === "unsaved" ? undefined : item.stamp?.ino)),
    );
    return !saved.has(stamp.ino);
  };
}

/** Every call records its gaps, so past a point they are named by a folder that holds them all. */
function shorten(gaps: PathNote[]): PathNote[] {
  const rest = gaps.slice(MAX_GAPS);
  let common = rest[0]?.path;
  if (common === undefined) return gaps;
  for (const { path } of rest) {
    while (common !== dirname(common) && !path.startsWith(`${common}/`)) common = dirname(common);
  }
  return [...gaps.slice(0, MAX_GAPS), { path: common, why: `${rest.length} more places in it` }];
}
