import stringWidth from "string-width";
import { clip, hang, TAB } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { type Editor, graphemesOf } from "./editor.ts";

export interface Point {
  x: number;
  y: number;
}

/** Lines, and the cell among them where typing lands. */
export interface Panel {
  lines: string[];
  caret?: Point;
}

export const PROMPT = "❯ ";

export function stack(panels: Panel[]): Panel {
  return panels.reduce((above, { lines, caret }) => ({
    lines: [...above.lines, ...lines],
    caret: caret ? { x: caret.x, y: caret.y + above.lines.length } : above.caret,
  }));
}

/** Keeps the last `count` lines, or earlier ones if the caret would be lost. */
export function fit({ lines, caret }: Panel, count: number): Panel {
  const first = Math.max(0, Math.min(lines.length - count, caret?.y ?? lines.length));
  return { lines: lines.slice(first, first + count), caret: caret && { x: caret.x, y: caret.y - first } };
}

export function editorView(
  editor: Editor,
  placeholder: string,
  maxRows: number,
  { width, theme }: Canvas,
  marker = PROMPT,
): Panel {
  const room = width - marker.length;
  const { rows, caret } = layOut(nearCaret(editor, maxRows), room);
  const first = Math.max(0, Math.min(caret.y - Math.floor(maxRows / 2), rows.length - maxRows));
  const shown = editor.text ? rows.slice(first, first + maxRows) : [theme.muted(clip(placeholder, room))];
  return { lines: hang(theme.accent(marker), shown), caret: { x: caret.x + marker.length, y: caret.y - first } };
}

/** Drops the lines that cannot be in view, so that a long paste does not slow typing. */
function nearCaret(editor: Editor, count: number): Editor {
  const before = editor.text.slice(0, editor.caret).split("\n").slice(-count).join("\n");
  const after = editor.text.slice(editor.caret).split("\n", count).join("\n");
  return { ...editor, text: before + after, caret: before.length };
}

function layOut(editor: Editor, width: number): { rows: string[]; caret: Point } {
  const rows: string[] = [];
  let row = "";
  let x = 0;
  let caret = { x: 0, y: 0 };
  const endRow = (): void => {
    rows.push(row);
    row = "";
    x = 0;
  };
  for (const { segment, index } of graphemesOf(`${editor.text}\n`)) {
    const shown = segment === "\t" ? TAB : segment;
    // The end of a line needs a cell only to hold the caret.
    const cells = segment === "\n" ? Number(index === editor.caret) : stringWidth(shown);
    if (x + cells > width) endRow();
    if (index <= editor.caret) caret = { x, y: rows.length };
    if (segment === "\n") {
      endRow();
    } else {
      row += shown;
      x += cells;
    }
  }
  return { rows, caret };
}
