import { renderToString } from "ink";
import type { Panel } from "../panel.ts";
import { cached } from "./cached.ts";
import { Line } from "./parts.tsx";
import { frameOf, HIDE_CURSOR, SHOW_CURSOR } from "./surface.tsx";

const KEPT_LINES = 1_000;
const ERASE_LINE = "\x1b[2K";

const moveTo = (row: number, column: number): string => `\x1b[${row + 1};${column + 1}H`;

/** Fills the window. Ink lays out every cell of a tree for any change, so it is given each line alone, and once. */
export class Rows {
  readonly #rendered = new Map<string, string>();
  #drawn: (Panel & { columns: number }) | undefined;

  /** What the terminal needs to show the panel, which is nothing if it does already. */
  render({ lines, caret }: Panel, columns: number): string {
    const last = this.#drawn;
    const before = last?.columns === columns && last.lines.length === lines.length ? last.lines : undefined;
    if (!before) this.#rendered.clear();
    const changes = lines
      .map((line, row) => (line === before?.[row] ? "" : moveTo(row, 0) + ERASE_LINE + this.#rowOf(line, columns)))
      .join("");
    this.#drawn = { lines, caret, columns };
    if (!changes && caret?.x === last?.caret?.x && caret?.y === last?.caret?.y) return "";
    return frameOf(HIDE_CURSOR + changes + (caret ? moveTo(caret.y, caret.x) + SHOW_CURSOR : ""));
  }

  /** The next panel is drawn whole. */
  forget(): void {
    this.#drawn = undefined;
  }

  #rowOf(line: string, columns: number): string {
    return line && cached(this.#rendered, line, KEPT_LINES, () => renderToString(<Line text={line} />, { columns }));
  }
}
