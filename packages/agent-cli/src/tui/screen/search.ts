import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import { editorView } from "../input/editor-view.ts";
import type { Key } from "../input/keys.ts";
import { clip } from "../lines.ts";
import type { Panel } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import type { Span } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { type Match, matcherOf } from "./matches.ts";

type Direction = -1 | 1;

const STEPS: Record<string, Direction> = {
  enter: -1,
  up: -1,
  "ctrl+f": -1,
  "ctrl+p": -1,
  down: 1,
  "shift+enter": 1,
  "ctrl+n": 1,
};

/** Counting lays out each item with a match, so it stops here. */
const MAX_COUNTED = 50;

/** Finds text in the transcript, going up from the window and round again from the end. */
export class Search {
  #editor: Editor = EMPTY_EDITOR;
  #matcher = matcherOf("");
  #current: { block: number; index: number } | undefined;
  #tally = "";
  readonly #layout: Layout;
  readonly #origin: { block: number; line: number };

  /** `origin` is the lowest line in view. */
  constructor(layout: Layout, origin: { block: number; line: number }) {
    this.#layout = layout;
    this.#origin = origin;
  }

  /** The first cell of the current match. */
  get place(): { block: number; line: number; column: number } | undefined {
    const current = this.#current;
    const [piece] = (current && this.#matchesIn(current.block)[current.index]) ?? [];
    return current && piece && { block: current.block, line: piece.line, column: piece.span[0] };
  }

  press(key: Key): void {
    const direction = STEPS[key.name];
    if (direction) this.#step(direction);
    else this.#edit(key);
    this.#tally = this.#count();
  }

  #edit(key: Key): void {
    const before = this.#editor.text;
    const edited = edit(this.#editor, key.text ? { ...key, text: key.text.replace(/\s+/g, " ") } : key);
    if (edited.text.includes("\n")) return;
    this.#editor = edited;
    if (edited.text === before) return;
    this.#matcher = matcherOf(edited.text);
    const wasMissing = before.trim() !== "" && !this.#current;
    if (!wasMissing || !edited.text.startsWith(before)) this.#start();
  }

  spansIn({ block, line }: { block: number; line: number }): { span: Span; isCurrent: boolean }[] {
    const current = this.#current?.block === block ? this.#current.index : -1;
    return this.#matchesIn(block).flatMap((match, index) =>
      match.filter((piece) => piece.line === line).map(({ span }) => ({ span, isCurrent: index === current })),
    );
  }

  view(canvas: Canvas): { input: Panel; below: string[] } {
    const { theme, say, width } = canvas;
    const isMissing = this.#editor.text.trim() !== "" && !this.#current;
    const hint = isMissing ? "No match · esc closes" : "↑ older · ↓ newer · esc closes";
    const text = [this.#tally, hint].filter(Boolean).map((phrase) => say(phrase));
    return {
      input: editorView(this.#editor, say("Find in the conversation"), 1, canvas, "/ "),
      below: [`  ${theme[isMissing ? "warning" : "muted"](clip(text.join(" · "), width - 2))}`],
    };
  }

  #start(): void {
    const { block, line } = this.#origin;
    this.#current = undefined;
    this.#layout.opened = undefined;
    if (!this.#editor.text.trim()) return;
    const index = this.#matchesIn(block).findLastIndex(([piece]) => piece && piece.line <= line);
    if (index >= 0) this.#current = { block, index };
    else this.#seek(block, -1);
  }

  #step(direction: Direction): void {
    const { block = 0, index = 0 } = this.#current ?? {};
    if (!this.#current) this.#start();
    else if (this.#matchesIn(block)[index + direction]) this.#current = { block, index: index + direction };
    else this.#seek(block, direction);
  }

  #seek(from: number, direction: Direction): void {
    const { items, end } = this.#layout;
    for (let steps = 1; steps <= end.block; steps++) {
      const block = (from + direction * steps + end.block) % end.block;
      const { count, isFolded } = this.#countIn(block);
      if (count === 0) continue;
      this.#layout.opened = isFolded ? items[block] : undefined;
      this.#current = { block, index: direction < 0 ? count - 1 : 0 };
      return;
    }
    this.#current = undefined;
  }

  /** Says which match is the current one, counting from the newest. */
  #count(): string {
    const current = this.#current;
    if (!current) return "";
    let [total, place] = [0, 0];
    for (let block = this.#layout.items.length; block >= 0; block--) {
      total += block === current.block ? this.#matchesIn(block).length : this.#countIn(block).count;
      if (block === current.block) place = total - current.index;
      if (total > MAX_COUNTED) return `${MAX_COUNTED}+ matches`;
    }
    return `${place} of ${total}`;
  }

  /** `isFolded` says that the item has to be unfolded to show them all. */
  #countIn(block: number): { count: number; isFolded: boolean } {
    const item = this.#layout.items[block];
    if (item && !this.#matcher.mayMatch(item)) return { count: 0, isFolded: false };
    const count = (isOpened: boolean): number => this.#matcher.matchesIn(this.#layout.linesOf(block, isOpened)).length;
    return { count: Math.max(count(false), count(true)), isFolded: count(true) > count(false) };
  }

  #matchesIn(block: number): Match[] {
    return this.#matcher.matchesIn(this.#layout.linesOf(block));
  }
}
