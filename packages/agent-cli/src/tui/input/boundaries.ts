import { CHIP } from "./fragment.ts";

/** A place in a text. */
export interface Place {
  text: string;
  /** An index into `text`. */
  caret: number;
}

export const WORD = /^[\p{L}\p{N}\p{Extended_Pictographic}_]/u;
export const NON_SPACE = /^\S/;

let segmenter: Intl.Segmenter | undefined;

export function graphemesOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text);
}

export function lineStart({ text, caret }: Place): number {
  return caret === 0 ? 0 : text.lastIndexOf("\n", caret - 1) + 1;
}

export function lineEnd({ text, caret }: Place): number {
  const end = text.indexOf("\n", caret);
  return end < 0 ? text.length : end;
}

export function previousGrapheme({ text, caret }: Place): number {
  return graphemesOf(text).containing(caret - 1)?.index ?? 0;
}

export function nextGrapheme({ text, caret }: Place): number {
  const grapheme = graphemesOf(text).containing(caret);
  return grapheme ? grapheme.index + grapheme.segment.length : text.length;
}

/** The far side of the next word in that direction. A chip is a word by itself. */
export function pastWord({ text, caret }: Place, step: 1 | -1, letter: RegExp = WORD): number {
  const graphemes = graphemesOf(text);
  let [at, isInWord] = [caret, false];
  for (;;) {
    const grapheme = graphemes.containing(step > 0 ? at : at - 1);
    if (!grapheme) return at;
    const { segment, index } = grapheme;
    if (isInWord && (segment === CHIP || !letter.test(segment))) return at;
    at = step > 0 ? index + segment.length : index;
    if (segment === CHIP) return at;
    isInWord = letter.test(segment);
  }
}
