const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** Spells out line breaks and invisible characters, so that nothing can hide in what the user agrees to. */
export function spelledOut(text: string, hidden: RegExp = INVISIBLE): string {
  return text.replace(hidden, (one) => (one === "\n" ? "\\n" : `\\u{${one.codePointAt(0)?.toString(16)}}`));
}
