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

/** Two Latin-1 characters often spell some Korean syllable, but seldom one of these. */
const FREQUENT_SYLLABLES =
  "가각간갈감값강같개객거건걸검것게겠격결경계고곳공과관광교구국군권규그근글금급기긴길김까끝나날남내너널넘네년노" +
  "높누는늘능니님다단달담답당대더던데도독동되된될됨두드든들등디따때또라락란람래략량러런럼레려력련렬렴령로록론료" +
  "루류르른를름리린림립마막만많말맞매머먼메며면명모목못무문물미민및바박밖반받발밤방배백버번범법변별병보복본부분" +
  "불브비빈사삭산상새색생서석선설성세션소속손송수순술쉬스습시식신실심십써쓰아안않알암앞액야약양어언업없었에여역" +
  "연열영예오온올와완왔외요용우운울움원월위유으은을음응의이인일읽임입있자작잘장재저적전절점접정제져조족존종좋주" +
  "준줄중즈증지직진질집째차참창찾채책처천청체초총최추축출충취치칙카커코크큰클키타태택터테템토통트특티파판패페편" +
  "평포표품프플피필하학한할함합항해했행향허험현형호화확환활회효후히";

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
  const doubtful = encoding === "euc-kr" ? everyday.filter((character) => !FREQUENT_SYLLABLES.includes(character)) : [];
  const evidence = everyday.length - doubtful.length / 2;
  return evidence < 1 ? 0 : evidence / characters.length;
}
