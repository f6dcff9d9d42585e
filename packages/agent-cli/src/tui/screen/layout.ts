import { fold } from "../lines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Canvas } from "../theme.ts";
import { itemView } from "../transcript/item-view.ts";
import type { Item } from "../transcript/items.ts";
import { cached } from "./cached.ts";

/** A row of the transcript. A line that is wider than the window has several parts. */
export interface Position {
  block: number;
  line: number;
  part: number;
}

const [KEPT_ITEMS, KEPT_LINES] = [200, 1_000];

export const START: Position = { block: 0, line: 0, part: 0 };

export function compare(a: Position, b: Position): number {
  return a.block - b.block || a.line - b.line || a.part - b.part;
}

/**
 * The transcript as rows. Each item is a block, and the output that is still coming is the last one.
 * Nothing is laid out until it is asked for, so no operation depends on the transcript's length.
 */
export class Layout {
  items: Item[] = [];
  live: string[] = [];
  #view: { markdown: Markdown; canvas: Canvas };
  /** Shown in full, whatever the canvas says. */
  opened: Item | undefined;
  readonly #lines = new Map<Item, string[]>();
  readonly #openedLines = new Map<Item, string[]>();
  readonly #parts = new Map<string, string[]>();

  constructor(markdown: Markdown, canvas: Canvas) {
    this.#view = { markdown, canvas };
  }

  /** Whether lines are now laid out differently. */
  setView(markdown: Markdown, canvas: Canvas): boolean {
    if (markdown === this.#view.markdown && canvas === this.#view.canvas) return false;
    this.#view = { markdown, canvas };
    this.#lines.clear();
    this.#openedLines.clear();
    this.#parts.clear();
    return true;
  }

  linesOf(block: number, isOpened: boolean = this.items[block] === this.opened): string[] {
    const item = this.items[block];
    if (!item) return block === this.items.length ? this.live : [];
    const { markdown, canvas } = this.#view;
    return cached(isOpened ? this.#openedLines : this.#lines, item, KEPT_ITEMS, () =>
      itemView(item, markdown, isOpened ? { ...canvas, isExpanded: true } : canvas),
    );
  }

  partsOf({ block, line }: Omit<Position, "part">): string[] {
    const text = this.linesOf(block)[line] ?? "";
    return cached(this.#parts, text, KEPT_LINES, () => fold(text, this.#view.canvas.width));
  }

  /** Just past the last row. */
  get end(): Position {
    return { block: this.items.length + 1, line: 0, part: 0 };
  }

  /** Live lines become one or more items as they finish, so a line past the end of a block is in a later one. */
  resolve<Place extends { block: number; line: number }>(place: Place): Place {
    let { block, line } = place;
    while (block <= this.items.length && line >= this.linesOf(block).length) line -= this.linesOf(block++).length;
    return { ...place, block, line };
  }

  /** Up to `count` rows, starting with this one. */
  from(first: Position, count: number): Position[] {
    const rows: Position[] = [];
    let at = this.resolve(first);
    while (rows.length < count && at.block <= this.items.length) {
      const parts = this.partsOf(at).length;
      if (at.part < parts) rows.push(at);
      if (rows.length === count) break;
      at = at.part + 1 < parts ? { ...at, part: at.part + 1 } : this.resolve({ ...at, line: at.line + 1, part: 0 });
    }
    return rows;
  }

  /** The row `count` rows higher, or the first. */
  above(position: Position, count: number): Position {
    let { block, line, part } = position;
    for (part -= count; part < 0; part += this.partsOf({ block, line }).length) {
      for (line--; line < 0; line += this.linesOf(block).length) if (--block < 0) return START;
    }
    return { block, line, part };
  }
}
