import { editorView, type Panel } from "../input/editor-view.ts";
import { clip, hang, reveal, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import type { Dialog } from "./dialog.ts";

const COMMENT_ROWS = 3;

/** The question under a proposal. `isCutOff` says that the proposal begins above the window. */
export function dialogView(dialog: Dialog, isCutOff: boolean, canvas: Canvas): Panel {
  const { width, theme } = canvas;
  const { request, choices, selected, comment } = dialog;
  const reason = reveal(request.reason).replace(/^[a-z]/, (letter) => letter.toUpperCase());
  const question = [
    ...wrap(
      `${theme.strong(`Allow ${reveal(request.call.name)}?`)} ${theme.muted(reason.replace(/\.?$/, "."))}`,
      width,
    ),
    ...(isCutOff ? wrap(theme.warning("It is longer than the window: scroll up to read all of it."), width) : []),
  ];
  if (comment) {
    const { lines, caret } = editorView(comment, "Say what to do instead", COMMENT_ROWS, canvas);
    const help = theme.muted(clip("  enter refuses · esc goes back", width));
    return { lines: [...question, ...lines, help], caret: caret && { x: caret.x, y: caret.y + question.length } };
  }
  const options = choices.flatMap(({ label, keys }, index) => {
    const marker = `${index === selected ? theme.accent("❯") : " "} ${theme.muted(keys[0] ?? "")}  `;
    return hang(marker, wrap(index === selected ? theme.accent(label) : label, width - 5));
  });
  return { lines: [...question, ...options] };
}
