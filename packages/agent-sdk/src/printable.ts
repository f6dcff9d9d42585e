import { stripVTControlCharacters } from "node:util";

// Control characters other than newline and tab, and the marks that reorder the text around them.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a model, tool or file, with nothing left that a terminal would act on. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, "");
}
