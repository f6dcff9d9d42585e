import { ROW_STEPS } from "../input/editor.ts";
import { latinOf } from "../input/keyboard-layout.ts";
import type { Key } from "../input/keys.ts";

/** What a key does to a dialog. */
export type Step<State, Answer> =
  | { type: "open"; state: State }
  | { type: "answered"; answer: Answer }
  /** The key means nothing here, so it belongs to the draft. */
  | { type: "ignored" };

export const IGNORED = { type: "ignored" } as const;

const PAGES: Record<string, number> = { pageup: -10, pagedown: 10 };
export const MAX_NUMBERED = 9;

/** The text as the same keys give it with no input method on: `ㅛ` is `y`, and `２` is `2`. */
export function asTyped(text: string): string {
  const isPlain = /^\p{ASCII}*$/u.test(text);
  return (isPlain ? text : latinOf(text.normalize("NFC")).normalize("NFKC")).toLowerCase();
}

export function shortcutOf({ name, text = "" }: Key): string | undefined {
  return name === "text" ? asTyped(text) : undefined;
}

/** The row, counted from zero, that a digit names. */
export function numberedRow(key: Key, count: number): number | undefined {
  const shortcut = shortcutOf(key) ?? "";
  return /^[1-9]$/.test(shortcut) && Number(shortcut) <= count ? Number(shortcut) - 1 : undefined;
}

/** Where a key moves the selection to. Only a long list takes the page keys, which otherwise scroll the transcript. */
export function movedRow({ name }: Key, selected: number | undefined, count: number): number | undefined {
  const move = ROW_STEPS[name] ?? (count > MAX_NUMBERED ? PAGES[name] : undefined);
  if (move === undefined) return undefined;
  return selected === undefined ? 0 : Math.max(0, Math.min(count - 1, selected + move));
}
