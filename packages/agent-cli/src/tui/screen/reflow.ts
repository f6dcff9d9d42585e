import type { Panel } from "../input/editor-view.ts";
import { fold } from "../lines.ts";
import { plain } from "./cells.ts";

/** Asks for the secondary device attributes, by which xterm.js (VS Code's terminal, among others) can be told. */
export const XTERM_JS = { query: "\x1b[>c", answer: /\[>0;276;0c/ };

/** The rows that drawn lines take once the terminal has wrapped them to a width. */
export function rowsAt(lines: string[], columns: number): number {
  return lines.reduce((sum, line) => sum + fold(plain(line.trimEnd()), columns).length, 0);
}

/** Erases a panel, also after a narrower window has wrapped its lines. Without a caret, the cursor is under it. */
export function eraseSequence({ lines, caret }: Panel, columns: number, isXtermJs: boolean): string {
  const y = caret?.y ?? lines.length;
  const below = lines.slice(y + 1);
  // xterm.js never wraps the cursor's own line, and moves the cursor down for the rows that it adds below it.
  const more = isXtermJs ? rowsAt(below, columns) - below.length : Math.floor((caret?.x ?? 0) / columns);
  const up = rowsAt(lines.slice(0, y), columns) + more;
  return `\r${up > 0 ? `\x1b[${up}A` : ""}\x1b[J`;
}
