import type { DiffHunk } from "@haru/agent-sdk";
import { countOf, fold, reveal } from "../lines.ts";
import type { Canvas } from "../theme.ts";

interface Row {
  sign: string;
  /** In the old file for a removed line, otherwise in the new. Absent between hunks. */
  number?: number;
  text: string;
}

export function diffView(hunks: DiffHunk[], { width, theme }: Canvas, maxRows = Number.POSITIVE_INFINITY): string[] {
  const rows = hunks.flatMap((hunk, index): Row[] => [...(index ? [{ sign: " ", text: "" }] : []), ...rowsOf(hunk)]);
  const digits = String(rows.reduce((most, row) => Math.max(most, row.number ?? 0), 0)).length;
  const lines = rows.slice(0, maxRows).flatMap(({ sign, number, text }) => {
    const style = { "+": theme.good, "-": theme.bad }[sign] ?? theme.muted;
    // A wrapped line repeats its sign, so that it reads the same without colour.
    return fold(reveal(text), width - digits - 3).map((part, index) => {
      const gutter = index ? "" : String(number ?? "⋮");
      return `${theme.muted(gutter.padStart(digits))} ${style(`${sign} ${part}`)}`;
    });
  });
  return rows.length > maxRows ? [...lines, theme.muted(`… ${countOf(rows.length - maxRows, "more line")}`)] : lines;
}

export function diffSummary(hunks: DiffHunk[]): string {
  const signs = hunks.flatMap((hunk) => hunk.lines.map((line) => line[0]));
  const count = (sign: string): number => signs.filter((other) => other === sign).length;
  return `+${count("+")} -${count("-")}`;
}

function rowsOf(hunk: DiffHunk): Row[] {
  let { oldStart: before, newStart: after } = hunk;
  return hunk.lines.map((line) => {
    const sign = line.charAt(0);
    const number = sign === "-" ? before : after;
    if (sign !== "+") before++;
    if (sign !== "-") after++;
    return { sign, number, text: line.slice(1) };
  });
}
