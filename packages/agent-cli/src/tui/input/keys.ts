import { printable } from "@haru/agent-sdk";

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

export function pasteKey(text: string): Key {
  if (text.length > MAX_PASTE) return { name: "overflow" };
  return { name: "paste", text: printable(text.replace(/\r\n?/g, "\n")) };
}
