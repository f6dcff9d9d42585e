import { diffArrays } from "diff";
import type { Style } from "../theme.ts";

/** Offsets into a line's text. */
export type Span = [start: number, end: number];

const MAX_EDITS = 60;
/** With less than this in common, a line was rewritten, and marking its words is noise. */
const LEAST_KEPT = 0.4;
/** Text outside ASCII goes by runs, so that no style begins inside a grapheme. */
const WORDS = /[\w\P{ASCII}]+|\s+|./gsu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the styles in a styled line.
const STYLE = /(\x1b\[[\d;]*m)/;

/** The spans that were taken out of `before`, and those that were put into `after`. */
export function changedWords(before: string, after: string): [Span[], Span[]] {
  const [removed, added]: [Span[], Span[]] = [[], []];
  let [from, to, kept] = [0, 0, 0];
  for (const change of diffArrays(before.match(WORDS) ?? [], after.match(WORDS) ?? [], { maxEditLength: MAX_EDITS }) ??
    []) {
    const text = change.value.join("");
    if (change.removed) extend(removed, [from, from + text.length], before);
    else if (change.added) extend(added, [to, to + text.length], after);
    else kept += text.trim().length;
    if (!change.added) from += text.length;
    if (!change.removed) to += text.length;
  }
  return kept >= LEAST_KEPT * Math.min(before.trim().length, after.trim().length) ? [removed, added] : [[], []];
}

/** Styles the spans of a line that may be coloured already. */
export function markSpans(line: string, spans: Span[], style: Style): string {
  if (spans.length === 0) return line;
  let offset = 0;
  const parts = line.split(STYLE).map((part, index) => {
    if (index % 2 === 1) return part;
    let [marked, done] = ["", 0];
    for (const span of spans) {
      const [start = 0, end = 0] = span.map((at) => Math.max(0, Math.min(part.length, at - offset)));
      if (start === end) continue;
      marked += part.slice(done, start) + style(part.slice(start, end));
      done = end;
    }
    offset += part.length;
    return marked + part.slice(done);
  });
  return parts.join("");
}

/** Changes that only spaces part read better as one. */
function extend(spans: Span[], span: Span, text: string): void {
  const last = spans.at(-1);
  if (last && !text.slice(last[1], span[0]).trim()) last[1] = span[1];
  else spans.push(span);
}
