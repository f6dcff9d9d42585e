import { analyse } from "chardet";
import iconv from "iconv-lite";

/** chardet's names that are believed, with the confidence each needs. Its single-byte guesses are unreliable on code. */
const TRUSTED: Record<string, number> = {
  "EUC-KR": 60,
  Shift_JIS: 60,
  "EUC-JP": 90,
  GB18030: 90,
  Big5: 90,
};

/** The two-byte codes of everyday Korean and Japanese: the common syllables; kana and the common kanji. */
const EVERYDAY = [
  { name: "euc-kr", codes: /^[\xa1\xb0-\xc8][\xa1-\xfe]$/ },
  { name: "shift_jis", codes: /^[\x81-\x98][\x40-\xfc]$/ },
];

/** Western text misread as two-byte codes gives only single characters that touch a Latin letter. */
const CJK_WORD = /\P{ASCII}{2}|(?<![a-zA-Z])\P{ASCII}(?![a-zA-Z])/u;

/** The encoding of text that is not Unicode. */
export function guessEncoding(sample: Uint8Array): string {
  const sure = analyse(sample).find(({ name, confidence }) => confidence >= (TRUSTED[name] ?? Infinity));
  if (sure) return sure.name.toLowerCase();

  // chardet has no opinion on ten characters or fewer, and a source file often has no more.
  const [best] = EVERYDAY.map(({ name, codes }) => ({ name, share: everydayShare(sample, name, codes) })).sort(
    (a, b) => b.share - a.share,
  );
  return best && best.share >= 1 / 3 ? best.name : "windows-1252";
}

function everydayShare(sample: Uint8Array, encoding: string, codes: RegExp): number {
  const text = iconv.decode(sample, encoding);
  if (text.includes("\ufffd") || !CJK_WORD.test(text)) return 0;
  const characters = text.match(/\P{ASCII}/gu)?.slice(0, 200) ?? [];
  const everyday = characters.filter((character) => codes.test(iconv.encode(character, encoding).toString("latin1")));
  return everyday.length / characters.length;
}
