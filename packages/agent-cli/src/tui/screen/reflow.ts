import { fold } from "../lines.ts";
import type { Panel } from "../panel.ts";
import { unstyled } from "./cells.ts";

/** tmux takes an erasure that starts in the top left corner for a clear, and saves the window in its scrollback. */
const ERASE_DOWN = "\x1b[K\x1b[2G\x1b[J\r";

/** The rows that drawn lines take once the terminal has wrapped them to a width. */
export function rowsAt(lines: string[], columns: number): number {
  return lines.reduce((sum, line) => sum + fold(unstyled(line.trimEnd()), columns).length, 0);
}

/**
 * Erases a panel, also after a narrower window has wrapped its lines. Without a caret, the cursor is under it.
 * Terminals differ over the cursor's own line, which is counted as one row so that nothing printed is ever erased.
 */
export function eraseSequence({ lines, caret }: Panel, columns: number): string {
  const up = rowsAt(lines.slice(0, caret?.y), columns);
  return `\r${up > 0 ? `\x1b[${up}A` : ""}${ERASE_DOWN}`;
}
