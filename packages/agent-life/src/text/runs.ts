/** A stretch of one script. `spaced` is any that sets its words apart by spaces and adds no particles to them. */
export interface Run {
  script: "hangul" | "han" | "hiragana" | "katakana" | "spaced";
  text: string;
}

const RUN =
  /([가-힣]+)|(\p{sc=Han}+)|(\p{sc=Hiragana}[\p{sc=Hiragana}ー]*)|([\p{sc=Katakana}ー]+)|(?:(?![가-힣\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー])[\p{L}\p{N}\p{M}])+/gu;

/** Joins NFD syllables, widens half-width kana, and drops what cannot be seen, such as a soft hyphen. */
export function normalized(text: string): string {
  return text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

export function runsOf(text: string): Run[] {
  return Array.from(text.matchAll(RUN), ([run, hangul, han, hiragana, katakana]) => ({
    script: hangul ? "hangul" : han ? "han" : hiragana ? "hiragana" : katakana ? "katakana" : "spaced",
    text: run,
  }));
}

/** Each two neighbouring characters. */
export function pairsOf(text: string): string[] {
  const characters = [...text];
  return characters.slice(1).map((second, index) => characters[index] + second);
}

/** The words of a lower-case text that are also written as one, in that form: wi-fi, e-mail, o'brien. */
export function joinedWordsOf(text: string): string[] {
  return (text.match(/\b(?:[a-z]{1,20}[-‐]|o['’])[a-z]{2,20}\b/g) ?? []).map((word) => word.replace(/[^a-z]/g, ""));
}
