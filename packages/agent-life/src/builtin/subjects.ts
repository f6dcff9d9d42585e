const SUBJECTS = /\b(?:memos?|note|to[- ]?dos?|remind)\b|메모(?!리)|할\s*일|투두/i;

/** Every built-in phrase and pattern holds one of these words, so no other message pays for compiling them. */
export function namesBuiltIn(typed: string): boolean {
  return SUBJECTS.test(typed.normalize("NFKC"));
}
