import { type Span, textIn, unstyled, widthOf } from "./cells.ts";
import type { Layout } from "./layout.ts";

/** A cell of a line as its view gave it, before the window wrapped it. */
export interface Cell {
  block: number;
  line: number;
  column: number;
}

const MULTI_CLICK_MS = 400;
/** Paths, flags and addresses count as words, without the punctuation that ends a sentence. */
const WORD = /[\p{L}\p{M}\p{N}_~./:@%+=?&#$-]*[\p{L}\p{M}\p{N}_/=]/gu;

const compare = (a: Cell, b: Cell): number => a.block - b.block || a.line - b.line || a.column - b.column;

/** What the mouse has selected. It is tied to the text, so it survives scrolling and new output. */
export class Selection {
  #range: [Cell, Cell] | undefined;
  #click: { cell: Cell; at: number; count: number } | undefined;
  #isHeld = false;
  readonly #layout: Layout;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  get isHeld(): boolean {
    return this.#isHeld;
  }

  /** A second click takes the word, and a third the line. */
  press(cell: Cell, now: number): void {
    const last = this.#click;
    const count = last && now - last.at < MULTI_CLICK_MS && compare(last.cell, cell) === 0 ? last.count + 1 : 1;
    this.#click = { cell, at: now, count };
    this.#isHeld = true;
    const span = count === 1 ? undefined : count === 2 ? this.#wordAt(cell) : ([0, Infinity] as Span);
    this.#range = span && [
      { ...cell, column: span[0] },
      { ...cell, column: span[1] - 1 },
    ];
  }

  drag(cell: Cell): void {
    const start = this.#isHeld ? this.#click?.cell : undefined;
    if (!start || (compare(start, cell) === 0 && !this.#range)) return;
    this.#range = [start, cell];
  }

  /** Gives the selected text, without the breaks that the window added or blanks at the ends of lines. */
  release(): string {
    const ends = this.#isHeld ? this.#ends() : undefined;
    this.#isHeld = false;
    if (!ends) return "";
    const selected: string[] = [];
    for (let at = ends[0]; compare(at, ends[1]) <= 0 && at.block < this.#layout.end.block; ) {
      const line = this.#layout.linesOf(at.block)[at.line] ?? "";
      const span = this.spanIn(at) ?? [0, 0];
      selected.push((span[0] === 0 && span[1] === Infinity ? unstyled(line) : textIn(line, span).text).trimEnd());
      at = this.#layout.resolve({ block: at.block, line: at.line + 1, column: 0 });
    }
    return selected.join("\n");
  }

  clear(): void {
    this.#range = undefined;
    this.#isHeld = false;
  }

  spanIn({ block, line }: Omit<Cell, "column">): Span | undefined {
    const [first, last] = this.#ends() ?? [];
    if (!first || !last) return undefined;
    const [sinceFirst, sinceLast] = [block - first.block || line - first.line, block - last.block || line - last.line];
    if (sinceFirst < 0 || sinceLast > 0) return undefined;
    return [sinceFirst === 0 ? first.column : 0, sinceLast === 0 ? last.column + 1 : Infinity];
  }

  #ends(): [Cell, Cell] | undefined {
    if (!this.#range) return undefined;
    const [a, b] = [this.#layout.resolve(this.#range[0]), this.#layout.resolve(this.#range[1])];
    this.#range = [a, b];
    return compare(a, b) <= 0 ? [a, b] : [b, a];
  }

  #wordAt({ block, line, column }: Cell): Span | undefined {
    const text = unstyled(this.#layout.linesOf(block)[line] ?? "");
    const offset = textIn(text, [0, column + 1]).text.length - 1;
    const word = [...text.matchAll(WORD)].find(
      ({ 0: found, index }) => index <= offset && offset < index + found.length,
    );
    if (!word || column >= widthOf(text)) return undefined;
    const from = widthOf(text.slice(0, word.index));
    return [from, from + widthOf(word[0])];
  }
}
