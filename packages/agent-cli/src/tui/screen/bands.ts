import type { Panel } from "../input/editor-view.ts";
import { frameOf, HIDE_CURSOR, SHOW_CURSOR, Surface } from "./surface.tsx";

const BANDS = 6;
const ERASE_LINE = "\x1b[2K";

const moveTo = (row: number, column: number): string => `\x1b[${row + 1};${column + 1}H`;

/** Fills the window. Ink lays out every cell of a surface for any change, so each band of rows has its own. */
export class Bands {
  readonly #surfaces: Surface[];
  #drawn: (Panel & { columns: number }) | undefined;

  constructor(onCrash: (error: unknown) => void) {
    this.#surfaces = Array.from({ length: BANDS }, () => new Surface(onCrash));
  }

  /** What the terminal needs to show the panel, which is nothing if it does already. */
  render({ lines, caret }: Panel, columns: number): string {
    const last = this.#drawn;
    const before = last?.columns === columns && last.lines.length === lines.length ? last.lines : undefined;
    const height = Math.ceil(lines.length / BANDS);
    const changes = this.#surfaces.map((surface, index) => {
      const top = index * height;
      const band = lines.slice(top, top + height);
      if (band.every((line, row) => line === before?.[top + row])) return "";
      const written = surface.render({ lines: band }, { columns, rows: band.length }, !before);
      // Ink goes on from the last row that it drew.
      if (before) return moveTo(top + band.length - 1, 0) + written;
      return moveTo(top, 0) + ERASE_LINE + written.replaceAll("\n", `\n${ERASE_LINE}`);
    });
    this.#drawn = { lines, caret, columns };
    if (!changes.some(Boolean) && caret?.x === last?.caret?.x && caret?.y === last?.caret?.y) return "";
    return frameOf(HIDE_CURSOR + changes.join("") + (caret ? moveTo(caret.y, caret.x) + SHOW_CURSOR : ""));
  }

  /** The next panel is drawn whole. */
  forget(): void {
    this.#drawn = undefined;
  }

  close(): void {
    for (const surface of this.#surfaces) surface.close();
  }
}
