import { compare, type Layout, type Position, START } from "./layout.ts";

/** The rows in view. It follows the end of the transcript, or else stays on the same row of the same item. */
export class Viewport {
  height = 1;
  #anchor: Position | undefined;
  readonly #layout: Layout;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  get isFollowing(): boolean {
    return this.#anchor === undefined;
  }

  rows(): Position[] {
    if (this.#anchor) this.#moveTo(this.#anchor);
    return this.#layout.from(this.#top, this.height);
  }

  /** A negative count goes up. */
  scroll(count: number): void {
    const layout = this.#layout;
    this.#moveTo(count < 0 ? layout.above(this.#top, -count) : (layout.from(this.#top, count + 1).at(-1) ?? START));
  }

  toTop(): void {
    this.#moveTo(START);
  }

  follow(): void {
    this.#anchor = undefined;
  }

  /** Brings a row to the middle, unless it is in view. */
  reveal(row: Position): void {
    if (this.rows().some((shown) => compare(shown, row) === 0)) return;
    this.#moveTo(this.#layout.above(row, Math.floor(this.height / 2)));
  }

  /** Keeps the same share of the top item above the window while `change` lays it out anew. */
  keepPlace(change: () => boolean): void {
    const anchor = this.#anchor;
    const before = anchor ? this.#layout.linesOf(anchor.block).length : 0;
    if (!change() || !anchor) return;
    const line = Math.floor((anchor.line * this.#layout.linesOf(anchor.block).length) / Math.max(1, before));
    this.#anchor = { block: anchor.block, line, part: 0 };
  }

  get #top(): Position {
    return this.#anchor ?? this.#layout.above(this.#layout.end, this.height);
  }

  #moveTo(top: Position): void {
    const rows = this.#layout.from(top, this.height + 1);
    this.#anchor = rows.length > this.height ? rows[0] : undefined;
  }
}
