import type { Key } from "../input/keys.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Canvas, Style, Theme } from "../theme.ts";
import type { Item } from "../transcript/items.ts";
import { restyle, type Span, underlined, widthOf } from "./cells.ts";
import { Layout, type Position, START } from "./layout.ts";
import { Search } from "./search.ts";
import { type Cell, Selection } from "./selection.ts";
import { Viewport } from "./viewport.ts";

const WHEEL_ROWS = 3;
/** A page keeps this much of the one before. */
const OVERLAP_ROWS = 2;

/** The transcript in a window that scrolls, searches and selects. */
export class Pager {
  search: Search | undefined;
  readonly #layout: Layout;
  readonly #viewport: Viewport;
  readonly #selection: Selection;
  readonly #copy: (text: string) => void;
  /** The rows as last drawn, which is what the mouse points at. */
  #shown: Position[] = [];

  constructor(markdown: Markdown, canvas: Canvas, copy: (text: string) => void) {
    this.#layout = new Layout(markdown, canvas);
    this.#viewport = new Viewport(this.#layout);
    this.#selection = new Selection(this.#layout);
    this.#copy = copy;
  }

  get isFollowing(): boolean {
    return this.#viewport.isFollowing;
  }

  follow(): void {
    this.#viewport.follow();
  }

  update(items: Item[], live: string[], markdown: Markdown, canvas: Canvas): void {
    const layout = this.#layout;
    [layout.items, layout.live] = [items, live];
    this.#viewport.keepPlace(() => {
      const isChanged = layout.setView(markdown, canvas);
      if (isChanged) this.#selection.clear();
      return isChanged;
    });
  }

  /** The lines from the top of this item to the end. */
  heightOf(item: Item): number {
    const first = { ...START, block: Math.max(0, this.#layout.items.lastIndexOf(item)) };
    return this.#layout.from(first, 2 * this.#viewport.height + 100).length;
  }

  view(height: number, theme: Theme): string[] {
    this.#viewport.height = Math.max(1, height);
    this.#shown = this.#viewport.rows();
    return Array.from({ length: height }, (_, index) => {
      const row = this.#shown[index];
      return row ? this.#rowView(row, theme) : "";
    });
  }

  /** Whether the key was for the pager. */
  press(key: Key): boolean {
    const viewport = this.#viewport;
    const page = Math.max(1, viewport.height - OVERLAP_ROWS);
    const rows = { pageup: -page, pagedown: page, "shift+up": -1, "shift+down": 1 }[key.name];
    if (key.mouse) this.#point(key.mouse);
    else if (rows) viewport.scroll(rows);
    else if (key.name === "ctrl+home") viewport.toTop();
    else if (key.name === "ctrl+end") viewport.follow();
    else {
      this.#selection.clear();
      return this.#pressInSearch(key);
    }
    return true;
  }

  #pressInSearch(key: Key): boolean {
    if (!this.search) {
      if (key.name === "ctrl+f") this.search = new Search(this.#layout, this.#shown.at(-1) ?? START);
      return this.search !== undefined;
    }
    if (key.name === "escape" || key.name === "ctrl+c") {
      this.search = undefined;
      return true;
    }
    this.search.press(key);
    const { place } = this.search;
    if (!place) return true;
    const parts = this.#layout.partsOf(place);
    let [part, end] = [0, widthOf(parts[0] ?? "")];
    while (end <= place.column && part + 1 < parts.length) end += widthOf(parts[++part] ?? "");
    this.#viewport.reveal({ block: place.block, line: place.line, part });
    return true;
  }

  #point({ action, x, y, button, shift }: NonNullable<Key["mouse"]>): void {
    const [viewport, selection] = [this.#viewport, this.#selection];
    if (action === "wheelup" || action === "wheeldown") {
      viewport.scroll(action === "wheelup" ? -WHEEL_ROWS : WHEEL_ROWS);
    } else if (action === "release") {
      const text = selection.release();
      if (text.trim()) this.#copy(text);
    } else if (action === "drag" && selection.isHeld) {
      // Dragging against an edge brings more into view.
      if (y === 0 || y >= viewport.height) {
        viewport.scroll(y === 0 ? -1 : 1);
        this.#shown = viewport.rows();
      }
      selection.drag(this.#cellAt(x, y));
    } else if (action === "press" && button === 0 && !shift) {
      if (y < viewport.height) selection.press(this.#cellAt(x, y), performance.now());
      else selection.clear();
      if (y === viewport.height) viewport.follow();
    }
  }

  #cellAt(x: number, y: number): Cell {
    const row = this.#shown[y] ?? this.#shown.at(-1) ?? START;
    const width = widthOf(this.#layout.partsOf(row)[row.part] ?? "");
    const column = this.#shown[y] ? Math.min(x, width) : width;
    return { block: row.block, line: row.line, column: this.#startOf(row) + column };
  }

  /** The cells of its line that come before a row. */
  #startOf(row: Position): number {
    return widthOf(this.#layout.partsOf(row).slice(0, row.part).join(""));
  }

  #rowView(row: Position, theme: Theme): string {
    const marks = (this.search?.spansIn(row) ?? []).map(({ span, isCurrent }): [Span, Style] => [
      span,
      isCurrent ? (text) => theme.warning(theme.inverse(underlined(text))) : theme.inverse,
    ]);
    const selected = this.#selection.spanIn(row);
    if (selected) marks.push([selected, theme.inverse]);
    const text = this.#layout.partsOf(row)[row.part] ?? "";
    if (marks.length === 0) return text;
    const [start, width] = [this.#startOf(row), widthOf(text)];
    return marks
      .filter(([[from, to]]) => to > start && from < start + width)
      .reduce((marked, [[from, to], style]) => restyle(marked, [from - start, to - start], style), text);
  }
}
