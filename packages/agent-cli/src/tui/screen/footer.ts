import { dialogView } from "../approval/dialog-view.ts";
import type { ScreenState } from "../controller.ts";
import { editorView, type Panel, stack } from "../input/editor-view.ts";
import { pickerView } from "../picker/picker-view.ts";
import type { Canvas } from "../theme.ts";
import { activityView } from "../status/activity.ts";
import { statusView } from "../status/status-view.ts";

const MAX_EDITOR_ROWS = 10;

/** All that sits under the transcript. `proposalRows` is the height of what a dialog or picker asks about. */
export function footerView(state: ScreenState, rows: number, proposalRows: number, canvas: Canvas): Panel {
  const { dialog, picker, editor } = state;
  const rule = canvas.theme.muted("─".repeat(canvas.width));
  const editorRows = dialog || picker ? 1 : Math.max(1, Math.min(MAX_EDITOR_ROWS, Math.floor(rows / 3)));
  const isFresh = !state.transcript.items.some((item) => item.type === "prompt");
  const input = editorView(editor, isFresh ? "Ask for a change, or about the code" : "", editorRows, canvas);
  const head = { lines: ["", ...activityView(state, canvas), rule] };
  // No rule here: when rows below the cursor rewrap, xterm.js moves the cursor, and old frames are left behind.
  const foot = { lines: ["", ...statusView(state, canvas)] };
  const draft = { lines: editor.text ? [rule, ...input.lines] : [] };
  const room = rows - 1 - head.lines.length - draft.lines.length - foot.lines.length;
  const asking = (isCutOff: boolean): Panel => {
    if (dialog) {
      const asked = dialogView(dialog, isCutOff, canvas);
      // In a small window the question matters more than the status line.
      return asked.lines.length <= room ? stack([head, asked, draft, foot]) : stack([head, asked]);
    }
    if (picker) return stack([head, pickerView(picker, isCutOff, room, canvas), draft, foot]);
    return stack([head, input, foot]);
  };
  const panel = asking(false);
  return proposalRows > 0 && proposalRows + panel.lines.length >= rows ? asking(true) : panel;
}
