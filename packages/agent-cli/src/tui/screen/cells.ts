import { stripVTControlCharacters } from "node:util";
import sliceAnsi from "slice-ansi";
import stringWidth from "string-width";
import { graphemesOf } from "../input/boundaries.ts";
import { TAB } from "../lines.ts";
import type { Style } from "../theme.ts";

/** Cells of a line, from the first up to but not including the last. */
export type Span = [from: number, to: number];

/** It marks a place, so it holds even under NO_COLOR. */
export const underlined: Style = (text) => `\x1b[1;4m${text}\x1b[22;24m`;

export function unstyled(line: string): string {
  return stripVTControlCharacters(line);
}

export function widthOf(text: string): number {
  return stringWidth(text.replaceAll("\t", TAB));
}

/** The graphemes of a line that have a cell in the span, unstyled, and the cells that they take. */
export function textIn(line: string, [from, to]: Span): { text: string; span: Span } {
  let [text, start, end] = ["", 0, 0];
  for (const { segment } of graphemesOf(unstyled(line))) {
    if (end >= to) break;
    end += widthOf(segment);
    if (end > from) text += segment;
    else start = end;
  }
  return { text, span: [start, end] };
}

/** Replaces the styles of a part of a row. A wide character is never cut in two. */
export function restyle(row: string, wanted: Span, style: Style): string {
  const { text, span } = textIn(row, wanted);
  return text ? sliceAnsi(row, 0, span[0]) + style(text) + sliceAnsi(row, span[1]) : row;
}
