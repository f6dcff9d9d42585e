import type { Key as InkKey } from "ink";
import { printable } from "../../terminal-text.ts";

/**
 * `name` is `text` for typing, `paste`, or a key such as `enter`, `ctrl+a` and `shift+tab`. It may also be `mouse`,
 * `focus`, `blur`, `report` (the terminal's answer to a query, raw in `text`) or `overflow` (a paste past the limit).
 */
export interface Key {
  name: string;
  text?: string;
  mouse?: Mouse;
}

export interface Mouse {
  action: "press" | "drag" | "release" | "wheelup" | "wheeldown";
  /** Zero-based cells. */
  x: number;
  y: number;
  /** 0 is left, 1 middle and 2 right. */
  button: number;
  shift?: boolean;
}

/** In UTF-16 units: more than any model can read. */
export const MAX_PASTE = 4_000_000;

const NAMES = {
  upArrow: "up",
  downArrow: "down",
  leftArrow: "left",
  rightArrow: "right",
  pageUp: "pageup",
  pageDown: "pagedown",
  home: "home",
  end: "end",
  return: "enter",
  tab: "tab",
  backspace: "backspace",
  delete: "delete",
} as const;

const CONTROL_NAMES: Record<string, string> = { "\r": "enter", "\t": "tab" };

export function pasteKey(text: string): Key {
  if (text.length > MAX_PASTE) return { name: "overflow" };
  return { name: "paste", text: printable(text.replace(/\r\n?/g, "\n")) };
}

/** Ink reports a read that holds several keys, such as a last syllable and Enter, as one input. */
export function keysOf(input: string, key: Partial<InkKey>): Key[] {
  // Two presses in one read look like Alt+Esc.
  if (key.escape) return key.meta ? [{ name: "escape" }, { name: "escape" }] : [{ name: "escape" }];
  const named = Object.entries(NAMES).find(([flag]) => key[flag as keyof typeof NAMES])?.[1];
  if (named || key.ctrl || key.meta) {
    const modifiers = `${key.ctrl ? "ctrl+" : ""}${key.meta ? "alt+" : ""}${key.shift ? "shift+" : ""}`;
    return [{ name: modifiers + (named ?? input) }];
  }
  // Nobody types past Enter within one read: this is a paste from a terminal that does not mark them.
  if (/[\r\n]./s.test(input) && /\P{Cc}/u.test(input)) return [pasteKey(input)];
  return (input.match(/\p{Cc}|\P{Cc}+/gu) ?? []).map(keyOf);
}

function keyOf(piece: string): Key {
  if (/\P{Cc}/u.test(piece)) return { name: "text", text: piece };
  return { name: CONTROL_NAMES[piece] ?? `ctrl+${String.fromCharCode(piece.charCodeAt(0) + 0x60)}` };
}
