import { dialogView } from "../approval/dialog-view.ts";
import type { ScreenState } from "../controller.ts";
import { editorView, type Panel } from "../input/editor-view.ts";
import type { Canvas } from "../theme.ts";
import { activityView } from "./activity.ts";
import { statusView } from "./status-line.ts";

const MAX_EDITOR_ROWS = 10;

/** All that sits under the transcript. `proposalRows` is the height of what a dialog asks about. */
export function footerView(state: ScreenState, rows: number, proposalRows: number, canvas: Canvas): Panel {
  const { dialog, editor } = state;
  const rule = canvas.theme.muted("─".repeat(canvas.width));
  const editorRows = dialog ? 1 : Math.max(1, Math.min(MAX_EDITOR_ROWS, Math.floor(rows / 3)));
  const isFresh = !state.transcript.items.some((item) => item.type === "prompt");
  const input = editorView(editor, isFresh ? "Ask for a change, or about the code" : "", editorRows, canvas);
  const head = { lines: ["", ...activityView(state, canvas), rule] };
  // No rule here: when rows below the cursor rewrap, xterm.js moves the cursor, and old frames are left behind.
  const foot = { lines: ["", ...statusView(state, canvas)] };
  if (!dialog) return stack([head, input, foot]);

  const draft = { lines: editor.text ? [rule, ...input.lines] : [] };
  const asking = (isCutOff: boolean): Panel => stack([head, dialogView(dialog, isCutOff, canvas), draft, foot]);
  const panel = asking(false);
  return proposalRows + panel.lines.length < rows ? panel : asking(true);
}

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
