import { diffArrays, structuredPatch } from "diff";
import { headOf, tailOf } from "../../model/text.ts";
import type { DiffHunk } from "../../model/tool-result.ts";
import type { Splice } from "./text-file.ts";

/** Past this, a diff of two very different texts gives way to one that replaces every line. */
const DIFF_TIMEOUT_MS = 2000;

/** Small splices that turn `before` into `after`, so that text which is only repeated keeps its bytes. */
export function splicesBetween(before: string, after: string): Splice[] {
  const changes = diffArrays(linesOf(before), linesOf(after), { timeout: DIFF_TIMEOUT_MS });
  if (!changes) return [narrowed(0, before, after)];
  const blocks: { start: number; removed: string[]; added: string[] }[] = [];
  let offset = 0;
  let block: (typeof blocks)[number] | undefined;
  for (const { value, added, removed } of changes) {
    if (!added && !removed) block = undefined;
    else {
      if (!block) {
        block = { start: offset, removed: [], added: [] };
        blocks.push(block);
      }
      block[added ? "added" : "removed"] = value;
    }
    if (!added) offset += value.join("").length;
  }
  return blocks.flatMap(({ start, removed, added }) => blockSplices(start, removed, added));
}

function blockSplices(start: number, removed: string[], added: string[]): Splice[] {
  if (removed.length !== added.length) return [narrowed(start, removed.join(""), added.join(""))];
  let offset = start;
  return removed.map((line, index) => {
    offset += line.length;
    return narrowed(offset - line.length, line, added[index] ?? "");
  });
}

function narrowed(start: number, before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  head = Math.min(headOf(before, head).length, headOf(after, head).length);
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  tail = Math.min(tailOf(before, tail).length, tailOf(after, tail).length);
  return { start: start + head, end: start + before.length - tail, text: after.slice(head, after.length - tail) };
}

export function hunksBetween(before: string, after: string): DiffHunk[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, timeout: DIFF_TIMEOUT_MS });
  if (patch) return patch.hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.filter((line) => line[0] !== "\\") }));
  const [removed, added] = [marked("-", before), marked("+", after)];
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) }];
}

function marked(mark: string, text: string): string[] {
  return linesOf(text).map((line) => mark + line.replace(/\n$/, ""));
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
