import { stemOf } from "./korean.ts";
import { joinedWordsOf, normalized, pairsOf, type Run, runsOf } from "./runs.ts";
import { queryWords } from "./words.ts";

/** What to store in an FTS5 column, with the tokenizer `porter unicode61`, so that `matchQuery` finds `text`. */
export function searchTerms(text: string): string {
  const isAscii = /^\p{ASCII}*$/u.test(text);
  const lower = (isAscii ? text : normalized(text)).toLowerCase();
  return [...(isAscii ? [lower] : runsOf(lower).flatMap(tokensOf)), ...joinedWordsOf(lower)].join(" ");
}

/** An FTS5 query for any of the words of `text`, none of which is read as syntax. Undefined if it has no word. */
export function matchQuery(text: string): string | undefined {
  const matches = queryWords(text).flatMap((word) => word.terms.map((term) => term.match));
  return [...new Set(matches)].join(" OR ") || undefined;
}

function tokensOf({ script, text }: Run): string[] {
  if (script === "spaced") return [text];
  const pairs = pairsOf(text);
  if (pairs.length === 0) return [text];
  if (script === "hiragana" || script === "katakana") return pairs;

  const stem = [...(script === "hangul" ? stemOf(text).stem : text)];
  // A word of one character stands alone (약을), or ends a compound of three (감기약). In 예약 it is no word.
  const word = stem.length === 1 || stem.length === 3 ? stem.slice(-1) : [];
  // The last character begins no pair, so it gets one for a prefix query to find.
  return [...pairs, `${[...text].at(-1)}0`, ...word];
}
