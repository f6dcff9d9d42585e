import { basename } from "node:path";
import stringWidth from "string-width";
import { clip, hang } from "../lines.ts";
import type { Panel } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import type { Editor } from "./editor.ts";
import { type Chip, plain } from "./fragment.ts";
import { rowsNear, type Shape } from "./rows.ts";

export const PROMPT = "❯ ";

export function editorView(
  editor: Editor,
  placeholder: string,
  maxRows: number,
  canvas: Canvas,
  marker = PROMPT,
): Panel {
  const { theme } = canvas;
  const indent = stringWidth(marker);
  const shape = shapeOf(canvas, marker);
  const { rows, x, y } = rowsNear(editor, maxRows, shape);
  const first = Math.max(0, Math.min(y - Math.floor(maxRows / 2), rows.length - maxRows));
  const lines = rows
    .slice(first, first + maxRows)
    .map((row) => row.map(({ shown, isChip }) => (isChip ? theme.code(shown) : shown)).join(""));
  return {
    lines: hang(theme.accent(marker), editor.text ? lines : [theme.muted(clip(placeholder, shape.width))]),
    caret: { x: x + indent, y: y - first },
  };
}

export function shapeOf(canvas: Canvas, marker: string): Shape {
  const width = canvas.width - stringWidth(marker);
  return { width, labelOf: (chip) => `[${clip(labelOf(chip, canvas), width - 2)}]` };
}

function labelOf(chip: Chip, { say }: Canvas): string {
  if (chip.type === "image") return chip.path ? `${say("Image")} ${plain(basename(chip.path)).text}` : say("Image");
  return say(chip.lines > 1 ? `Pasted ${chip.lines} lines` : `Pasted ${chip.text.length} characters`);
}
