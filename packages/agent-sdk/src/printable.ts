import { stripVTControlCharacters } from "node:util";

// Control characters other than newline and tab, and the marks that reorder the text around them.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a model, tool or file, with nothing left that a terminal would act on. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, "");
}

// Joiners and variation selectors inside an emoji hide nothing, so they match first and are kept.
const UNSEEN = /([\n\t]|\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?\u200D?)|[\p{Cc}\p{DI}\p{Zl}\p{Zp}]/gu;

/** Spells out control and invisible characters, where dropping them would hide part of what is approved. */
export function reveal(text: string): string {
  return text.replace(UNSEEN, (character, kept?: string) => {
    return kept ?? `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}
