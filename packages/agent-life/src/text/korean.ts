const FIRST_SYLLABLE = 0xac00;
const FINALS = 28;
/** ㅆ, which marks the past tense. */
const DOUBLE_S = 20;

// A particle of place or direction may have a second one after it: 집에서는.
const PARTICLE =
  /^(?:들?(?:(?:에서|에게|한테|께서|으로|까지|부터|보다|처럼|마다|이랑|하고|에)[은는도만의]?|[은는이가을를과와의도만로랑께엔]|이나|이라도|밖에)요?|들)$/;
const AFTER_CONSONANT = /^(?:[은을과]|이(?!었|에요|야)|으로)/;
const AFTER_VOWEL = /^[를가와랑]/;

// What a verb, an adjective or "to be" adds to its stem: the verb that makes a verb of a noun, a tense, an ending.
const ENDING = new RegExp(
  "^(?:[하해했되돼됐였]|이었|이(?=[야다지고라에었며면니])|[었았])?(?:겠|었)?" +
    "(?:습니다|습니까|[합입됩]니[다까]|으?세요|[어아에예네나지]요|[인한은는]가요?|[인한은는][데지]|[는한된]다고?|더라|다고|라고|지만|으?니까|으?면서|으?려고" +
    "|[어아][서야]|으면|[할을]까요?|[할을][게래]요?|기로|거든|줘요?|주세요|줄래|[다고지어아요야서면며게기니냐자던는한할함된될인])?$",
);

export interface Stem {
  stem: string;
  /** What was taken off. */
  suffix: "none" | "particle" | "ending";
}

/** A word of Hangul without its particle or ending. With no dictionary this is a guess: 휴가 looks like 휴 and 가. */
export function stemOf(word: string): Stem {
  for (let length = Math.max(1, word.length - 7); length < word.length; length++) {
    const [stem, rest] = [word.slice(0, length), word.slice(length)];
    if (PARTICLE.test(rest) && agrees(stem, rest)) return { stem, suffix: "particle" };
    if (ENDING.test(rest)) return { stem, suffix: "ending" };
  }
  return { stem: word, suffix: "none" };
}

/** Whether a word that seems to be one syllable and a suffix may as well be a noun of two: 안과, 영어, 사랑. */
export function mayBeNoun(word: string): boolean {
  const isVerb = finalOf(word, 0) === DOUBLE_S || /^[하해없되돼싶같뭐먹좋많찾받넣]/.test(word);
  return word.length === 2 && !isVerb && !/[은는이을를에엔]$/.test(word);
}

function finalOf(word: string, index: number): number {
  return (word.charCodeAt(index) - FIRST_SYLLABLE) % FINALS;
}

/** Many particles have one form after a consonant and another after a vowel, so 사과 and 아이 hold none. */
function agrees(stem: string, particle: string): boolean {
  const endsInConsonant = finalOf(stem, stem.length - 1) !== 0;
  return !(endsInConsonant ? AFTER_VOWEL : AFTER_CONSONANT).test(particle);
}
