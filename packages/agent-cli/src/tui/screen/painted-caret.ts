import type { Panel } from "../panel.ts";
import { restyle } from "./cells.ts";

/** Shows the caret as an inverted cell, and leaves the real cursor out of it. */
export function paintCaret({ lines, caret }: Panel): Panel {
  if (!caret) return { lines };
  const painted = restyle(`${lines[caret.y] ?? ""} `, [caret.x, caret.x + 1], (text) => `\x1b[7m${text}\x1b[27m`);
  return { lines: lines.with(caret.y, painted.trimEnd()) };
}
