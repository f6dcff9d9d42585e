import stringWidth from "string-width";
import { TAB } from "../lines.ts";
import { graphemesOf, lineEnd, lineStart, type Place } from "./boundaries.ts";
import { CHIP, type Chip, chipsBefore, type Fragment } from "./fragment.ts";

/** What decides where the rows of a text break. */
export interface Shape {
  width: number;
  /** Unstyled, and no wider than a row. */
  labelOf(chip: Chip): string;
}

/** A grapheme, a chip, or the end of a line, which shows nothing. */
export interface Cell {
  index: number;
  shown: string;
  width: number;
  isChip: boolean;
}

export interface Rows {
  rows: Cell[][];
  /** The caret's column and row. */
  x: number;
  y: number;
}

export const UNWRAPPED: Shape = { width: Number.POSITIVE_INFINITY, labelOf: () => " " };

/** More than a screenful of characters. */
const REACH = 4_096;
/** Chinese and Japanese have no spaces, and break anywhere. */
const BREAKS_AFTER = /^[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。]/u;

/** Lays out only the `count` lines on each side of the caret, so that a long text does not slow typing. */
export function rowsNear(editor: Fragment & Place, count: number, shape: Shape): Rows {
  const rows: Cell[][] = [];
  let row: Cell[] = [];
  let used = 0;
  for (const cell of cellsOf(editor, ...rangeNear(editor, count), shape)) {
    const isEnd = cell.shown === "";
    // The end of a line needs a cell only to hold the caret.
    const needed = isEnd ? Number(cell.index === editor.caret) : cell.width;
    if (used + needed > shape.width && row.length > 0) {
      const word = row.slice(row.findLastIndex(({ shown, isChip }) => isChip || BREAKS_AFTER.test(shown)) + 1);
      const isMoved = !isEnd && !cell.isChip && word.length < row.length && widthOf(word) + needed <= shape.width;
      rows.push(isMoved ? row.slice(0, row.length - word.length) : row);
      row = isMoved ? word : [];
      used = widthOf(row);
    }
    row.push(cell);
    used += cell.width;
    if (!isEnd) continue;
    rows.push(row);
    [row, used] = [[], 0];
  }
  const y = rows.findLastIndex(([first]) => first && first.index <= editor.caret);
  return { rows, x: widthOf(rows[y]?.filter(({ index }) => index < editor.caret) ?? []), y };
}

/** The index of what stands in that column, or of the last place in the row. */
export function indexAt(row: Cell[], column: number): number | undefined {
  let x = 0;
  for (const { index, width } of row) {
    x += width;
    if (x > column) return index;
  }
  return row.at(-1)?.index;
}

function widthOf(cells: Cell[]): number {
  return cells.reduce((sum, { width }) => sum + width, 0);
}

function rangeNear({ text, caret }: Place, count: number): [start: number, end: number] {
  let [start, end] = [lineStart({ text, caret }), lineEnd({ text, caret })];
  for (let line = 0; line < count; line++) {
    if (start > 0) start = lineStart({ text, caret: start - 1 });
    end = lineEnd({ text, caret: end + 1 });
  }
  // A huge line is entered in whole steps, so that its rows do not shift with every key.
  const skipped = Math.max(0, Math.floor((caret - start) / REACH) - 1) * REACH;
  const whole = (index: number): number => graphemesOf(text).containing(index)?.index ?? text.length;
  return [skipped ? whole(start + skipped) : start, end > caret + REACH ? whole(caret + REACH) : end];
}

function* cellsOf(fragment: Fragment, start: number, end: number, { labelOf }: Shape): Generator<Cell> {
  const widths = new Map<string, number>();
  let chips = chipsBefore(fragment, start);
  for (const { segment, index } of graphemesOf(`${fragment.text.slice(start, end)}\n`)) {
    const chip = segment === CHIP ? fragment.chips[chips++] : undefined;
    const shown = chip ? labelOf(chip) : segment.replace("\t", TAB).replace("\n", "");
    const width = widths.get(shown) ?? stringWidth(shown);
    widths.set(shown, width);
    yield { index: start + index, shown, width, isChip: chip !== undefined };
  }
}
