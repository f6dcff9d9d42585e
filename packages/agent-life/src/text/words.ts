import { headOf } from "@haru/agent-sdk";
import { mayBeNoun, stemOf } from "./korean.ts";
import { joinedWordsOf, normalized, pairsOf, type Run, runsOf } from "./runs.ts";
import { COMMON_WORDS, IRREGULAR_FORMS, STOP_WORDS } from "./word-lists.ts";

/** One way to find a word, or a part of it. */
export interface Term {
  /** An FTS5 expression. */
  match: string;
  /** How much of the word a text with this term has. Shares add up, to 1 at most. */
  share: number;
}

export interface Word {
  text: string;
  kind: "stop" | "common" | "plain" | "name" | "phrase";
  terms: Term[];
}

const MAX_CHARACTERS = 4000;
const MAX_WORDS = 48;
const MAX_PAIRS = 12;
/** The share of a longer word that merely begins with, or holds, the one asked for. */
const LOOSE = 0.3;
const JAPANESE = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+)/u;
const POLITE_ENDING = /(?:ござい|あり|[てで]い|し)?(?:ました|ません|ましょう|ます)|でした|でしょう|です|ください/g;

let segmenter: Intl.Segmenter | undefined;

/** The distinct words of a query, then its phrases. Stop words are left out, unless it has no others. */
export function queryWords(query: string): Word[] {
  const text = normalized(headOf(query, MAX_CHARACTERS));
  const names = new Set(text.match(/(?<=[\p{L}\p{N},] )\p{Lu}\p{Ll}+/gu));
  const words = text
    .split(JAPANESE)
    .flatMap((part, index) => (index % 2 === 1 ? japaneseWords(part) : runsOf(part).map((run) => wordOf(run, names))));
  const telling = words.filter((word) => word.kind !== "stop");
  const all = [...(telling.length > 0 ? telling : words), ...phrasesOf(text)];
  return [...new Map(all.map((word) => [word.text, word])).values()].slice(0, MAX_WORDS);
}

/** Two words side by side, as in "support group" or 03-04. Wi-Fi also finds wifi. */
function phrasesOf(text: string): Word[] {
  const [runs, joined] = [runsOf(text.toLowerCase()), joinedWordsOf(text.toLowerCase())];
  const isTelling = (run: Run | undefined): boolean => run?.script === "spaced" && !STOP_WORDS.has(run.text);
  return runs.flatMap((run, index): Word[] => {
    const phrase = `${run.text} ${runs[index + 1]?.text}`;
    if (!isTelling(run) || !isTelling(runs[index + 1])) return [];
    const asOne = phrase.replace(" ", "");
    const match = (joined.includes(asOne) ? [phrase, asOne] : [phrase]).map(quoted).join(" OR ");
    return [{ text: phrase, kind: "phrase", terms: [{ match, share: 1 }] }];
  });
}

/** Japanese has no spaces, so a dictionary finds its words. The kana that end a word only inflect it. */
function japaneseWords(text: string): Word[] {
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  const runs = [...segmenter.segment(text.replace(POLITE_ENDING, " "))].flatMap(({ segment }) => {
    const parts = STOP_WORDS.has(segment) ? [] : runsOf(segment);
    return parts.filter(
      ({ script, text }) => script === "han" || (text.length > 1 && (script === "katakana" || parts.length === 1)),
    );
  });
  return runs.length > 0 ? runs.map(japaneseWord) : runsOf(text).map((run) => ({ ...japaneseWord(run), kind: "stop" }));
}

function japaneseWord({ script, text }: Run): Word {
  if (script === "han") return { text, kind: kindOf(text), terms: partsOf(text) };
  // Two hiragana are more often a scrap of grammar than a word.
  const kind = script === "hiragana" && text.length < 3 ? "common" : kindOf(text);
  // Kana spell sounds, so a part of a word means nothing.
  return { text, kind, terms: [{ match: quoted(pairsOf(text).join(" ") || text), share: 1 }] };
}

function wordOf({ script, text }: Run, names: Set<string>): Word {
  return script === "hangul" ? koreanWord(text) : spacedWord(text.toLowerCase(), names.has(text));
}

function kindOf(...forms: string[]): Word["kind"] {
  if (forms.some((form) => STOP_WORDS.has(form))) return "stop";
  return forms.some((form) => COMMON_WORDS.has(form)) ? "common" : "plain";
}

function spacedWord(text: string, isCapitalized: boolean): Word {
  const forms = IRREGULAR_FORMS.find((group) => group.includes(text)) ?? [text];
  const exact = `(${forms.map(quoted).join(" OR ")})`;
  const terms = [{ match: exact, share: 1 }];
  if (/^\p{L}{4,}$/u.test(text)) terms.push({ match: `(${quoted(text)}* NOT ${exact})`, share: LOOSE });

  const kind = kindOf(text);
  if (kind !== "plain") return { text, kind, terms };
  const bases = [...forms, text.replace(/(s|ed|ing)$/, ""), text.replace(/(es|ed|ing)$/, "e")];
  const isCommon = /^(\d{1,2}|.)$/.test(text) || bases.some((base) => COMMON_WORDS.has(base));
  return { text, kind: isCommon ? "common" : isCapitalized ? "name" : "plain", terms };
}

function koreanWord(word: string): Word {
  const { stem, suffix } = stemOf(word);
  if (suffix === "none" || stem.length > 1) return { text: stem, kind: kindOf(word, stem), terms: partsOf(stem) };

  // Either a word of one syllable with something added (약을), or a longer one that looks so (휴가).
  const asWritten = { match: quoted(word.slice(0, 2)), share: 1 };
  if (mayBeNoun(word)) {
    const terms = STOP_WORDS.has(stem) ? [asWritten] : [asWritten, { match: quoted(stem), share: 0.5 }];
    return { text: word, kind: kindOf(word), terms };
  }
  const kind = kindOf(word, stem);
  const terms = [asWritten, { match: quoted(stem), share: 1 }];
  return { text: stem, kind: kind === "plain" && suffix === "ending" ? "common" : kind, terms };
}

/** Hangul and Han build compounds, so each pair of characters counts: 치과예약 finds 치과 예약. */
function partsOf(text: string): Term[] {
  const pairs = pairsOf(text).slice(0, MAX_PAIRS);
  if (pairs.length === 0) {
    return [
      { match: quoted(text), share: 1 },
      { match: `${quoted(text)}*`, share: LOOSE },
    ];
  }
  // The middle pair of four characters most often spans two words.
  const shares = pairs.length === 3 ? [0.45, 0.1, 0.45] : [];
  return pairs.map((pair, index) => ({ match: quoted(pair), share: shares[index] ?? 1 / pairs.length }));
}

/** A run holds only letters, digits and marks, so there is nothing to escape. */
function quoted(text: string): string {
  return `"${text}"`;
}
