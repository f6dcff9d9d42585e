import { stripVTControlCharacters } from "node:util";
import { spelledOut } from "@haru/agent-sessions";

/** A stranger's prose as one line, with nothing that a terminal would act on. */
export function plainLine(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .trim();
}

/** Spells out only what would break the line or act on a terminal. */
export function harmless(text: string): string {
  return spelledOut(text, /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu);
}

/** Takes the user, password and query out of every URL in the text. */
export function withoutCredentials(text: string): string {
  // The second form is a password with an unescaped slash. After a host and a port, an @ belongs to the path.
  return text
    .replace(/:\/\/(?:[^\s/\\?#]*|[^\s/\\?#@:[]+:(?!\d*[/\\?#])\S*)@/g, "://")
    .replace(/(:\/\/[^\s?]*)\?[^\s'"]*/g, "$1");
}
