import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import { editorView, type Panel } from "../input/editor-view.ts";
import type { Key } from "../input/keys.ts";
import { clip } from "../lines.ts";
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

/** Finds text in the transcript, going up from the window and round again from the end. */
export class Search {
  #editor: Editor = EMPTY_EDITOR;
  #matcher = matcherOf("");
  #current: { block: number; index: number } | undefined;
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
    return {
      input: editorView(this.#editor, say("Find in the conversation"), 1, canvas, "/ "),
      below: [`  ${theme[isMissing ? "warning" : "muted"](clip(say(hint), width - 2))}`],
    };
  }

  #start(): void {
    const { block, line } = this.#origin;
    this.#current = undefined;
    this.#layout.open(undefined);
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
      if (items[block] && !this.#matcher.mayMatch(items[block])) continue;
      const count = this.#unfoldedMatchesIn(block);
      if (count === 0) continue;
      this.#current = { block, index: direction < 0 ? count - 1 : 0 };
      return;
    }
    this.#current = undefined;
  }

  /** Leaves the item unfolded only if that shows more of them. */
  #unfoldedMatchesIn(block: number): number {
    this.#layout.open(undefined);
    const folded = this.#matchesIn(block).length;
    this.#layout.open(this.#layout.items[block]);
    const unfolded = this.#matchesIn(block).length;
    if (unfolded <= folded) this.#layout.open(undefined);
    return Math.max(folded, unfolded);
  }

  #matchesIn(block: number): Match[] {
    return this.#matcher.matchesIn(this.#layout.linesOf(block));
  }
}
