import { basename } from "node:path";
import { type DiffHunk, headOf, reveal } from "@haru/agent-sdk";
import { band, fold, foldedView, TAB } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { type Canvas, hasExactTints } from "../theme.ts";
import { changedWords, markSpans, type Span } from "./changed-words.ts";

export interface Diff {
  path: string;
  hunks: DiffHunk[];
}

export interface DiffLimits {
  rows: number;
  /** The characters of one line. */
  length: number;
}

interface Row {
  sign: string;
  /** In the old file for a removed line, otherwise in the new. Absent between hunks. */
  number?: number;
  text: string;
}

/** For what is to be approved, of which nothing may be hidden. */
export const WHOLE: DiffLimits = { rows: Number.POSITIVE_INFINITY, length: Number.POSITIVE_INFINITY };

/** Past these, lines keep their tints but get no syntax colours or marked words. */
const DETAILED: DiffLimits = { rows: 300, length: 400 };

export function diffView({ path, hunks }: Diff, limits: DiffLimits, markdown: Markdown, canvas: Canvas): string[] {
  const { width, theme } = canvas;
  const all = hunks.flatMap((hunk, index): Row[] => [...(index ? [{ sign: " ", text: "" }] : []), ...rowsOf(hunk)]);
  const rows = all.slice(0, limits.rows).map((row) => ({ ...row, text: shown(row.text, limits.length) }));
  const digits = String(rows.reduce((most, row) => Math.max(most, row.number ?? 0), 0)).length;
  const detailed = rows
    .slice(0, DETAILED.rows)
    .map((row) => (row.text.length > DETAILED.length ? { ...row, text: "" } : row));
  const coloured = hasExactTints(theme) ? highlighted(detailed, path, markdown) : [];
  const spans = spansOf(detailed);

  const lines = rows.flatMap(({ sign, number, text }, at) => {
    if (number === undefined) return [theme.faint("⋮".padStart(digits))];
    const [ink, tint, wordTint] =
      sign === "+" ? [theme.good, theme.added, theme.addedWord] : [theme.bad, theme.removed, theme.removedWord];
    const parts = fold(markSpans(coloured[at] || text, spans[at] ?? [], wordTint), width - digits - 3);
    // A wrapped line repeats its sign, so that it reads the same without colour.
    return parts.map((part, index) => {
      const gutter = (index ? "" : String(number)).padStart(digits);
      if (sign === " ") return `${theme.muted(gutter)}   ${part}`.trimEnd();
      return band(`${ink(`${gutter} ${sign}`)} ${part}`, width, tint);
    });
  });
  return [...lines, ...foldedView(all.length - rows.length, canvas)];
}

export function diffCounts(hunks: DiffHunk[]): { added: number; removed: number } {
  const count = (sign: string): number =>
    hunks.reduce((sum, hunk) => sum + hunk.lines.filter((line) => line.startsWith(sign)).length, 0);
  return { added: count("+"), removed: count("-") };
}

function rowsOf(hunk: DiffHunk): Row[] {
  let { oldStart: before, newStart: after } = hunk;
  return hunk.lines.map((line) => {
    const sign = /^[+-]/.test(line) ? line.charAt(0) : " ";
    const number = sign === "-" ? before : after;
    if (sign !== "+") before++;
    if (sign !== "-") after++;
    return { sign, number, text: line.slice(1) };
  });
}

function shown(text: string, length: number): string {
  const head = text.length > length ? `${headOf(text, length)}…` : text;
  return reveal(head).replaceAll("\t", TAB).replaceAll("\n", "<U+000A>");
}

/** Each side is highlighted as a whole, for the sake of strings and comments that span lines. */
function highlighted(rows: Row[], path: string, markdown: Markdown): (string | undefined)[] {
  const language = basename(path).split(".").at(-1) ?? "";
  const side = (without: string): Iterator<string, undefined> => {
    const texts = rows.filter(({ sign }) => sign !== without).map(({ text }) => text);
    return (markdown.highlight(texts.join("\n"), language) ?? texts).values();
  };
  const [before, after] = [side("+"), side("-")];
  return rows.map(({ sign }) => {
    const old = sign === "+" ? undefined : before.next().value;
    return sign === "-" ? old : after.next().value;
  });
}

/** Pairs each run of removed lines with the added lines that follow it. */
function spansOf(rows: Row[]): Span[][] {
  const spans: Span[][] = [];
  const signs = rows.map(({ sign }) => sign).join("");
  for (const { index, 1: removed = "", 2: added = "" } of signs.matchAll(/(-+)(\+*)/g)) {
    for (let at = index; at < index + Math.min(removed.length, added.length); at++) {
      const other = at + removed.length;
      [spans[at], spans[other]] = changedWords(rows[at]?.text ?? "", rows[other]?.text ?? "");
    }
  }
  return spans;
}
