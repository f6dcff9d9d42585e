import { stripVTControlCharacters } from "node:util";

/** A stranger's prose as one line, with nothing that a terminal would act on. */
export function oneLine(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .trim();
}

/** Spells out line breaks and invisible characters, so that nothing can hide in what the user agrees to. */
export function spelledOut(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, spell);
}

/** Spells out only what would break the line or act on a terminal. */
export function harmless(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, spell);
}

function spell(hidden: string): string {
  return hidden === "\n" ? "\\n" : `\\u{${hidden.codePointAt(0)?.toString(16)}}`;
}

/** Takes the user, password and query out of every URL in the text. */
export function withoutCredentials(text: string): string {
  // The second form is a password with an unescaped slash. After a host and a port, an @ belongs to the path.
  return text
    .replace(/:\/\/(?:[^\s/\\?#]*|[^\s/\\?#@:[]+:(?!\d*[/\\?#])\S*)@/g, "://")
    .replace(/(:\/\/[^\s?]*)\?[^\s'"]*/g, "$1");
}
