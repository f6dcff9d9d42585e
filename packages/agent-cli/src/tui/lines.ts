import { headOf } from "@haru/agent-sdk";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Canvas } from "./theme.ts";

export const TAB = "    ";

/** Wraps between words. */
export function wrap(text: string, width: number): string[] {
  return wrapAnsi(text, Math.max(2, width), { hard: true }).split("\n");
}

/** Wraps at the last cell and keeps every space, for text in which spaces matter. */
export function fold(text: string, width: number): string[] {
  const spaced = text.replaceAll("\t", TAB);
  if (!spaced.includes("\n") && stringWidth(spaced) <= width) return [spaced];
  return wrapAnsi(spaced, Math.max(2, width), { hard: true, wordWrap: false, trim: false }).split("\n");
}

/** Unstyled text as one line that fits, with an ellipsis where it was cut. */
export function clip(text: string, width: number): string {
  const line = headOf(text, 8 * width)
    .replaceAll("\t", TAB)
    .replaceAll("\n", " ");
  return stringWidth(line) <= width ? line : `${fold(line, width - 1)[0]}…`;
}

/** Puts `marker` before the first line and lines the others up under it. */
export function hang(marker: string, lines: string[]): string[] {
  const indent = " ".repeat(stringWidth(marker));
  return lines.map((line, index) => (index === 0 ? marker : indent) + line);
}

/** Joins groups of lines with one blank line between them. */
export function spaced(groups: string[][]): string[] {
  return groups.filter((group) => group.length > 0).flatMap((group, index) => (index ? ["", ...group] : group));
}

export function lastOf(lines: string[], count: number): string[] {
  return count > 0 ? lines.slice(-count) : [];
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Said under a question whose subject begins above the window. */
export function cutOffView({ width, theme }: Canvas): string[] {
  return wrap(theme.warning("It is longer than the window: scroll up to read all of it."), width);
}

// Joiners and variation selectors inside an emoji hide nothing, so they match first and are kept.
const UNSEEN = /([\n\t]|\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?\u200D?)|[\p{Cc}\p{DI}\p{Zl}\p{Zp}]/gu;

/** Spells out control and invisible characters, where dropping them would hide part of what is approved. */
export function reveal(text: string): string {
  return text.replace(UNSEEN, (character, kept?: string) => {
    return kept ?? `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}
