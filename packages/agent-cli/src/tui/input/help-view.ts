import stringWidth from "string-width";
import { clip } from "../lines.ts";
import type { Canvas } from "../theme.ts";

type Row = [key: string, meaning: string];

const INDENT = "  ";
const GAP = "    ";

function rowsOf(entersNewline: boolean): Row[] {
  return [
    ["/", "commands"],
    ["@", "mention a file"],
    ["!", "shell command"],
    entersNewline ? ["alt+enter", "send"] : ["ctrl+j", "new line"],
    ["shift+tab", "change mode"],
    ["esc", "interrupt"],
    ["esc esc", "clear or rewind"],
    ["ctrl+r", "search history"],
    ["ctrl+g", "open in editor"],
    ["ctrl+v", "paste an image"],
    ["ctrl+s", "stash the draft"],
    ["ctrl+_", "undo typing"],
    ["ctrl+o", "expand output"],
    ["ctrl+t", "to-do list"],
    ["ctrl+f", "search the screen"],
    ["ctrl+l", "redraw"],
    ["ctrl+z", "suspend"],
    ["ctrl+c", "twice to exit"],
  ];
}

/** The keys, in as many columns as fit. The most useful come first, for a small window loses the last. */
export function helpView(entersNewline: boolean, maxRows: number, { width, theme, say }: Canvas): string[] {
  const rows = rowsOf(entersNewline).map(([key, meaning]): Row => [key, say(meaning)]);
  const keyWidth = Math.max(...rows.map(([key]) => key.length)) + 2;
  const meaningWidth = Math.min(
    width - INDENT.length - keyWidth,
    Math.max(...rows.map(([, text]) => stringWidth(text))),
  );
  const fitting = Math.floor((width - INDENT.length + GAP.length) / (keyWidth + meaningWidth + GAP.length));
  const columns = Math.max(1, Math.min(3, fitting));
  const height = Math.min(maxRows, Math.ceil(rows.length / columns));
  return Array.from({ length: height }, (_, line) => {
    const cells = rows.slice(0, height * columns).filter((_, index) => index % height === line);
    const shown = cells.map(([key, meaning]) => {
      const text = clip(meaning, meaningWidth);
      return key.padEnd(keyWidth) + theme.muted(text) + " ".repeat(Math.max(0, meaningWidth - stringWidth(text)));
    });
    return (INDENT + shown.join(GAP)).trimEnd();
  });
}
