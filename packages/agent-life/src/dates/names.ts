import type { Phrase } from "./phrases.ts";

/** Date words that titles and compound nouns use too. Today and its kin have to be in a title's case. */
const NAMING_WORDS = /^(?:(?:the|for|[a-z]+day|[Mm]orning|[Aa]fternoon|[Ee]vening|[Nn]ight|[A-Z][a-z]+)(?: |$))+$/;
const SURELY_A_DATE = /\b(?:this|next|coming|in|end|today|tomorrow|tonight)\b|\b(?:This|Next|Coming|In|End)\b/;
/** The words that go on a sentence after a date. Any other is taken for a noun. */
const NOUN_AFTER =
  /^ (?!(?:about|re|regarding|to|with|for|in|on|at|by|from|before|after|and|or|if|when|so|because|please|online|the|an?|my|first)\b)[a-z]/i;

/** The date words are part of a name, as in "watch Saturday Night Live", "Sunday school" or "cancel USA Today". */
export function isInName(text: string, { start, end, isMarked }: Phrase): boolean {
  const [before, words, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  if (isMarked || !NAMING_WORDS.test(words) || SURELY_A_DATE.test(words)) return false;
  // "Friday dentist" is how a diary is kept.
  if (start === 0) return / [A-Z]/.test(words) && /^ [A-Z]/.test(after);
  return NOUN_AFTER.test(after) || words.startsWith("The ") || (/\b[A-Z]{2,} $/.test(before) && words === "Today");
}
