import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { graphemesOf } from "../input/editor.ts";
import type { Panel } from "../input/editor-view.ts";

/** Terminal.app can crash when the cursor moves while Korean is being composed. */
export function needsPaintedCaret(env: Record<string, string | undefined>): boolean {
  return env.TERM_PROGRAM === "Apple_Terminal";
}

/** Shows the caret as an inverted cell, and leaves the real cursor out of it. */
export function paintCaret({ lines, caret }: Panel): Panel {
  if (!caret) return { lines };
  let x = 0;
  let painted = "";
  for (const { segment } of graphemesOf(`${stripVTControlCharacters(lines[caret.y] ?? "")} `)) {
    painted += x === caret.x ? `\x1b[7m${segment}\x1b[27m` : segment;
    x += stringWidth(segment);
  }
  return { lines: lines.with(caret.y, painted.trimEnd()) };
}
