// The keys of the standard two-set Korean layout, in the order in which Unicode composes a syllable.
const INITIALS = "r R s e E f a q Q t T d w W c z x v g".split(" ");
const VOWELS = "k o i O j p u P h hk ho hl y n nj np nl b m ml l".split(" ");
const FINALS = " r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g".split(" ");
const CONSONANTS = "r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g".split(" ");
const JAMO = [...CONSONANTS, ...VOWELS];
const [FIRST_SYLLABLE, FIRST_JAMO] = [0xac00, 0x3131];

const CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюёі";
const QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s";
const FULL_WIDTH_OFFSET = 0xfee0;

/** What the same keys give on a Latin layout: `ㅛ`, `н` and `ｙ` are all `y`. */
export function latinOf(text: string): string {
  return text.normalize().replace(/[^\p{ASCII}]/gu, keysOfCharacter);
}

function keysOfCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (/[가-힣]/.test(character)) {
    const index = code - FIRST_SYLLABLE;
    return nth(INITIALS, index / (21 * 28)) + nth(VOWELS, (index / 28) % 21) + nth(FINALS, index % 28);
  }
  if (/[ㄱ-ㅣ]/.test(character)) return nth(JAMO, code - FIRST_JAMO);
  if (/[！-～]/.test(character)) return String.fromCharCode(code - FULL_WIDTH_OFFSET);
  if (character === "\u3000") return " ";
  const lower = character.toLowerCase();
  const key = QWERTY[CYRILLIC.indexOf(lower)];
  if (!key) return character;
  return lower === character ? key : key.toUpperCase();
}

function nth(keys: string[], index: number): string {
  return keys[Math.floor(index)] ?? "";
}
