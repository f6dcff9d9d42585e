import { counted, headOf } from "@haru/agent-sdk";
import sliceAnsi from "slice-ansi";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Canvas, Style } from "./theme.ts";

export const TAB = "    ";

/** Wraps between words. */
export function wrap(text: string, width: number): string[] {
  if (!/^\s|\s$|[\n\t]/.test(text) && stringWidth(text) <= width) return [text];
  return wrapAnsi(text, Math.max(2, width), { hard: true }).split("\n");
}

/** Wraps at the last cell and keeps every space, for text in which spaces matter. */
export function fold(text: string, width: number): string[] {
  const spaced = text.replaceAll("\t", TAB);
  if (!spaced.includes("\n") && stringWidth(spaced) <= width) return [spaced];
  return wrapAnsi(spaced, Math.max(2, width), { hard: true, wordWrap: false, trim: false }).split("\n");
}

/** Wraps between words, unless the line is indented, as pasted code is. */
export function wrapOrFold(line: string, width: number): string[] {
  return /^\s/.test(line) ? fold(line, width) : wrap(line, width);
}

/** Unstyled text as one line that fits, with an ellipsis where it was cut. */
export function clip(text: string, width: number): string {
  if (width < 1) return "";
  const line = headOf(text, 8 * width)
    .replaceAll("\t", TAB)
    .replaceAll("\n", " ");
  return stringWidth(line) <= width ? line : `${sliceAnsi(line, 0, width - 1)}…`;
}

/** Styled text cut to the width, with an ellipsis where it was cut. */
export function trimTo(line: string, width: number): string {
  return stringWidth(line) <= width ? line : `${sliceAnsi(line, 0, Math.max(0, width - 1))}…`;
}

/** A row whose tint reaches the edge. A style that is no background adds no padding. */
export function band(line: string, width: number, style: Style): string {
  const isBackground = style(" ").startsWith("\x1b[48;");
  return style(isBackground ? line + " ".repeat(Math.max(0, width - stringWidth(line))) : line);
}

/** Puts `marker` before the first line and lines the others up under it. */
export function hang(marker: string, lines: string[]): string[] {
  const indent = " ".repeat(stringWidth(marker));
  return lines.map((line, index) => (index === 0 ? marker : indent) + line);
}

/** Joins groups of lines with one blank line between them. */
export function spaced(groups: string[][], blank = ""): string[] {
  return groups.filter((group) => group.length > 0).flatMap((group, index) => (index ? [blank, ...group] : group));
}

export function lastOf(lines: string[], count: number): string[] {
  return count > 0 ? lines.slice(-count) : [];
}

/** Stands for the lines that are folded away. */
export function foldedView(count: number, { width, theme, say }: Canvas): string[] {
  if (count <= 0) return [];
  const text = say(`… ${counted(count, "more line")}`);
  const hinted = `${text} · ${say("ctrl+o expands")}`;
  return [theme.muted(stringWidth(hinted) <= width ? hinted : clip(text, width))];
}

/** Said under a question whose subject begins above the window. */
export function cutOffView({ width, theme, say }: Canvas): string[] {
  return wrap(theme.warning(say("It is longer than the window: scroll up to read all of it.")), width);
}
