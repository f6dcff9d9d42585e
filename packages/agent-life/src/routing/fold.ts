/** Text in the form that is compared, with the way back to what the user typed. */
export interface Folded {
  text: string;
  /** What was typed for `text.slice(start, end)`. */
  typed(start: number, end: number): string;
}

/** A run of spaces, or a character with whatever combines with it. */
const UNIT = /\s+|.[\p{M}\u1160-\u11ff\uff9e\uff9f]*/gsu;
const OTHER_WIDTH = /[\uff00-\uffef]/;
const LINE_BREAK = /[\n\r\u2028\u2029]/;

/** Evens out composition, width, apostrophes and spaces. Case is left to the comparison. */
export function fold(given: string): Folded {
  const typed = given.trim();
  const starts: number[] = [];
  let text = "";
  for (const { 0: unit, index } of typed.matchAll(UNIT)) {
    text += foldUnit(unit);
    while (starts.length < text.length) starts.push(index);
  }
  return { text, typed: (start, end) => typed.slice(starts[start] ?? typed.length, starts[end] ?? typed.length) };
}

/** For comparing whole words and phrases. */
export function keyOf(text: string): string {
  return withoutStop(fold(text).text).toLowerCase();
}

/** Drops final punctuation, except a question mark, which changes the meaning. */
export function withoutStop(text: string): string {
  let end = text.length;
  while (end > 0 && " .!。…~".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Makes a pattern's own letters match folded text. A wide bracket becomes a plain one, and never syntax. */
export function foldPattern(source: string): string {
  return source.normalize().replace(/[\uff00-\uffef\u3000’]/g, (letter) => {
    return [...foldUnit(letter)].map((part) => `\\u${part.charCodeAt(0).toString(16).padStart(4, "0")}`).join("");
  });
}

function foldUnit(unit: string): string {
  if (!unit.trim()) return LINE_BREAK.test(unit) ? "\n" : " ";
  return unit === "’" ? "'" : unit.normalize(OTHER_WIDTH.test(unit) ? "NFKC" : "NFC");
}
